package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lets {@code convert} call this method. Its body is held to the same rules as {@code convert}. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD})
public @interface Total {}
