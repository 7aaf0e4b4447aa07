package dev.halley.exec;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed once, under a lock of its own. */
final class Lazy<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  synchronized T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
