package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A kernel that a hand-written {@code convert} calls, with the types that it passes. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE})
@Repeatable(Calls.List.class)
public @interface Calls {
  /** A constant of {@code dev.halley.kernels.Kernels}. */
  String kernel();

  /** The arguments passed; by default, those of each of the serde's overloads. */
  Arg[] args() default {};

  /** The types of the constants that follow those arguments. */
  SqlType[] constants() default {};

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE})
  @interface List {
    Calls[] value();
  }
}
