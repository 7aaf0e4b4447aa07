package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * One overload that runs natively. A type that no overload declares is unsupported.
 *
 * <p>On a function serde it describes the arguments: either by {@link #value}, when all have one
 * type, or by {@link #args} and {@link #varargs}. On an operator serde, {@link #value} lists the
 * types of the columns that enter and leave. On an operator's extractor it lists the types of the
 * keys that the extractor names, and {@link #kernel} says which manifest entry they must have.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(AcceptsTypes.List.class)
public @interface AcceptsTypes {
  /** An {@link #arity} of one or more. */
  int VARIADIC = -1;

  /** The types that the arguments may have. All arguments of one call have the same. */
  SqlType[] value() default {};

  /** How many arguments {@link #value} describes. */
  int arity() default 1;

  /** See {@link Arg#nested}. */
  SqlType[] nested() default {};

  /** See {@link Arg#maxPrecision}. */
  int maxPrecision() default 38;

  /** See {@link Arg#castTo}. */
  SqlType[] castTo() default {};

  /** The leading arguments, one by one. */
  Arg[] args() default {};

  /** A group of arguments that follows {@link #args} any number of times, or not at all. */
  Arg[] varargs() default {};

  /** The result types for which this overload holds; by default, whichever the kernel gives. */
  SqlType[] result() default {};

  /** The modes in which this overload holds; by default, all of {@link Serde#modes}. */
  EvalMode[] modes() default {};

  /** The kernel for this overload, in place of {@link Serde#kernel}. */
  String kernel() default "";

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface List {
    AcceptsTypes[] value();
  }
}
