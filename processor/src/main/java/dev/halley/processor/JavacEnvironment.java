package dev.halley.processor;

import com.sun.source.util.JavacTask;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;

/** Finds javac's own environment, which Gradle and IDEs wrap to see what a processor writes. */
final class JavacEnvironment {
  private static final int MAX_WRAPPERS = 4;

  private JavacEnvironment() {}

  /** Empty under a compiler that has no Tree API. */
  static Optional<ProcessingEnvironment> behind(ProcessingEnvironment environment) {
    return behind(environment, MAX_WRAPPERS);
  }

  private static Optional<ProcessingEnvironment> behind(
      ProcessingEnvironment environment, int wrappers) {
    try {
      JavacTask.instance(environment);
      return Optional.of(environment);
    } catch (IllegalArgumentException | LinkageError notJavacs) {
      Object holder =
          Proxy.isProxyClass(environment.getClass())
              ? Proxy.getInvocationHandler(environment)
              : environment;
      return wrappers == 0
          ? Optional.empty()
          : heldBy(holder).flatMap(inner -> behind(inner, wrappers - 1));
    }
  }

  private static Optional<ProcessingEnvironment> heldBy(Object holder) {
    for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        try {
          if (field.trySetAccessible()
              && field.get(holder) instanceof ProcessingEnvironment inner) {
            return Optional.of(inner);
          }
        } catch (IllegalAccessException e) {
          throw new IllegalStateException("an accessible field was refused", e);
        }
      }
    }
    return Optional.empty();
  }
}
