package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says why some input has no native route: on a serde, the {@link #types} that it lacks, or with no
 * types, that it has no native route at all; on a static predicate over the node, and optionally
 * the {@code Settings}, the nodes for which the predicate holds.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
@Repeatable(Unsupported.List.class)
public @interface Unsupported {
  /** The argument types that the reason explains. */
  SqlType[] types() default {};

  /** What a user reads in EXPLAIN. */
  String reason();

  /** The setting that would lift the refusal, as {@code key=value}. */
  String remedy() default "";

  /** What else a user can change to lift the refusal, where no setting does. */
  String advice() default "";

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @interface List {
    Unsupported[] value();
  }
}
