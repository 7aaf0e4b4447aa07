package dev.halley.processor.facts;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the processor saw in the source of a top-level class. Methods go by their {@link MethodIds}.
 *
 * @param total the methods that are proved to return
 * @param mentioned the methods of serdes that it uses
 * @param settings the texts in its methods that could be a setting's key
 */
public record ClassFacts(
    Map<String, MethodFacts> methods,
    Set<String> total,
    Set<String> mentioned,
    Set<String> settings) {

  public static ClassFacts empty() {
    return new ClassFacts(new TreeMap<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
  }
}
