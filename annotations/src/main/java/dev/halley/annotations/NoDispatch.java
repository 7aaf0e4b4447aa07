package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Leaves input that has no native route to Spark, together with the operator around it. On a
 * predicate, it keeps the nodes for which that holds out of the dispatcher, also inside another
 * expression.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface NoDispatch {
  /** Why the dispatcher is not used. */
  String reason();
}
