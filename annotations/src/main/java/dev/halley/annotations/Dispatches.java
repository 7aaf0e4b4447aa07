package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an Arrow codec. The dispatcher's type set is generated from these. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE})
public @interface Dispatches {
  /** The types that the codec reads and writes. */
  SqlType[] value();
}
