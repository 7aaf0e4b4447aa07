package dev.halley.processor.model;

import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** A hand-written {@code convert}, with the source of each of its parameters. */
public record Convert(ExecutableElement element, List<Binding> bindings) {
  /** Where a parameter's value comes from. */
  public sealed interface Binding {}

  /** The extractor of the same name. */
  public record Extracted(NodeMethod extractor) implements Binding {}

  /** One argument. A negative position counts from the end. */
  public record Argument(int position) implements Binding {}

  /** All arguments but the first {@code before} and the last {@code after}. */
  public record Rest(int before, int after) implements Binding {}
}
