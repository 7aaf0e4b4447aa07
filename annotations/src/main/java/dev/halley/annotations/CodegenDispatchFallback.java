package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the dispatcher run Spark's own code for input that has no native route, so that the operator
 * around it stays native.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE})
public @interface CodegenDispatchFallback {
  /**
   * Types that the serde relies on the dispatcher to take, which the compiler confirms. By default,
   * those of its {@link Unsupported}. Any other type that the dispatcher takes goes to it too.
   */
  SqlType[] value() default {};
}
