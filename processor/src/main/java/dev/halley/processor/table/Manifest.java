package dev.halley.processor.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the native library can evaluate, as its build exported it. */
public record Manifest(String fingerprint, Map<String, Kernel> kernels) {
  /** Not under META-INF: in a jar, javac finds only the folders that could be packages. */
  public static final String PATH = "dev/halley/tables/kernels.json";

  public Manifest without(Manifest other) {
    Map<String, Kernel> rest = new HashMap<>(kernels);
    rest.keySet().removeAll(other.kernels.keySet());
    return new Manifest(fingerprint, rest);
  }

  /** A kernel; {@code kind} is scalar, aggregate, window, generator or key. */
  public record Kernel(String name, String kind, List<Row> rows) {}
}
