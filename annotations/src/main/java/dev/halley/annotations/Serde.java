package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an abstract class a serde. The processor writes its subclass, with {@code getSupportLevel},
 * and registers it.
 *
 * <p>A function serde that names a {@link #kernel} needs no {@code convert}: the kernel receives
 * the arguments, and then the value of each extractor as a constant, in source order. Extractors of
 * one type must have the names of the kernel's parameters. One with neither a kernel nor a {@code
 * convert} has no native route, and runs in the dispatcher or Spark.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE})
public @interface Serde {
  /** The Catalyst classes that this serde covers. A node must be of exactly one of them. */
  Class<?>[] of();

  /**
   * Claims only the nodes that wrap exactly this class: the one whose method a {@code StaticInvoke}
   * or {@code Invoke} calls, or whatever the serde's {@code wrapped} finds in another node.
   */
  Class<?> target() default void.class;

  /** Claims only these methods of {@link #target}, or the functions of these names. */
  String[] method() default {};

  /** The kernel of a plain call: a constant of {@code dev.halley.kernels.Kernels}. */
  String kernel() default "";

  /** The modes that the serde's {@link Mode} extractor can return. */
  EvalMode[] modes() default {EvalMode.LEGACY};

  /** Why the serde accepts less than its kernel does. Without one, that is a warning. */
  String narrowerBecause() default "";
}
