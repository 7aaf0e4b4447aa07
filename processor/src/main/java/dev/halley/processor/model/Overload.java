package dev.halley.processor.model;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.report.Place;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One {@code @AcceptsTypes}.
 *
 * @param results empty for whichever the kernel gives
 * @param kernel its own or the serde's, or empty
 * @param kernelPlace where the kernel is named
 */
public record Overload(
    List<Parameter> parameters,
    List<Parameter> repeated,
    Set<SqlType> results,
    Set<EvalMode> modes,
    String kernel,
    Place place,
    Place kernelPlace) {

  /** The leading parameters, then one round of the repeated ones. */
  public List<Parameter> declared() {
    return repeated.isEmpty()
        ? parameters
        : Stream.concat(parameters.stream(), repeated.stream()).toList();
  }
}
