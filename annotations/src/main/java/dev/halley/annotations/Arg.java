package dev.halley.annotations;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One argument of an overload. Positions count from zero. */
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface Arg {
  /** The types that it may have. Leave it empty when it is tied to another argument. */
  SqlType[] value() default {};

  /**
   * The types allowed inside an array, map or struct, at any depth. The default is {@link #value}
   * itself, or {@link SqlType#CARRIED} when that names only containers.
   */
  SqlType[] nested() default {};

  /** Narrows {@link #nested} for an array's own elements, or a map's own values. */
  SqlType[] elements() default {};

  /** Narrows {@link #nested} for a map's own keys, and for all that is inside them. */
  SqlType[] keys() default {};

  /** The most digits that a decimal may have. */
  int maxPrecision() default 38;

  /** At most one type, to which the argument is widened without loss before the call. */
  SqlType[] castTo() default {};

  /** Whether it must be a literal. */
  boolean constant() default false;

  /** Whether it is a lambda, in which case the types describe what the lambda returns. */
  boolean lambda() default false;

  /** The position of the argument whose type this one has. */
  int sameAs() default -1;

  /** The position of the array argument whose element type this one has. */
  int elementOf() default -1;

  /** The position of the map argument whose key type this one has. */
  int keyOf() default -1;
}
