package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an extractor that can fail: a static method over the node, and optionally the {@code
 * Settings}, that returns an {@code Optional}. Empty refuses the node. A value goes to the
 * parameter of {@code convert} that has the method's name, so the check and the value cannot drift
 * apart.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD})
public @interface Requires {
  /** What a user reads in EXPLAIN when the extractor finds nothing. */
  String reason();

  /** The setting that would lift the refusal, as {@code key=value}. */
  String remedy() default "";

  /** What else a user can change to lift the refusal, where no setting does. */
  String advice() default "";
}
