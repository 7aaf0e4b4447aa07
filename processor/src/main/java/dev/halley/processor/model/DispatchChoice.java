package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import dev.halley.processor.report.Place;
import java.util.Optional;
import java.util.Set;

/** What a serde says about input without a native route. */
public sealed interface DispatchChoice {
  /** {@code @CodegenDispatchFallback}, with the types for which it vouches, if it lists any. */
  record Fallback(Optional<Set<SqlType>> reliesOn, Place place) implements DispatchChoice {}

  /** {@code @NoDispatch}. */
  record Declined(String reason) implements DispatchChoice {}

  /** Neither. */
  record Silent() implements DispatchChoice {}
}
