package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names fields of the node that make no difference to this serde. A serde with a native route must
 * read every other field.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE})
@Repeatable(Ignores.List.class)
public @interface Ignores {
  String[] field();

  /** Why the result is Spark's, whatever the fields hold. */
  String reason();

  /** Holds repeated declarations. */
  @Retention(RetentionPolicy.CLASS)
  @Target({ElementType.TYPE})
  @interface List {
    Ignores[] value();
  }
}
