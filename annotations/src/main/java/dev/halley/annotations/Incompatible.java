package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks input that runs natively but may differ from Spark, and so only runs under {@code
 * allowIncompatible}. It is placed like {@link Unsupported}.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Incompatible.List.class)
public @interface Incompatible {
  /** The argument types that differ; by default, all. */
  SqlType[] types() default {};

  /** How the result may differ. */
  String reason();

  /** What a user can write instead, for a native result that is Spark's. */
  String advice() default "";

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface List {
    Incompatible[] value();
  }
}
