package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import dev.halley.processor.report.Place;
import java.util.Set;

/** What a serde says about input without a native route. */
public sealed interface DispatchChoice {
  /** {@code @CodegenDispatchFallback}, with the types for which it vouches. */
  record Fallback(Set<SqlType> reliesOn, Place place) implements DispatchChoice {}

  /** {@code @NoDispatch}. */
  record Declined(String reason) implements DispatchChoice {}

  /** Neither. */
  record Silent() implements DispatchChoice {}
}
