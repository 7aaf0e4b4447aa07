package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an extractor that cannot fail. Its value goes to the parameter of {@code convert} that has
 * the method's name. An extractor that returns {@code Input<R>} names expressions for the framework
 * to decide and convert, and the parameter has the type {@code R}.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD})
public @interface Extracts {}
