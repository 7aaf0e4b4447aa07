package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A kernel that a hand-written {@code convert} calls, with the types that it passes. That includes
 * the kernels of the {@link Total} methods that it uses. On such a method it is optional.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Calls.List.class)
public @interface Calls {
  /** A constant of {@code dev.halley.kernels.Kernels}. */
  String kernel();

  /** The arguments passed; by default, those of each of the serde's overloads. */
  Arg[] args() default {};

  /** A group of arguments that follows {@link #args} any number of times, or not at all. */
  Arg[] varargs() default {};

  /** The types of the constants that follow those arguments. */
  SqlType[] constants() default {};

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface List {
    Calls[] value();
  }
}
