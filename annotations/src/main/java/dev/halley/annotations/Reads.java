package dev.halley.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the fields that a helper reads of the node that it is given. The compiler takes this on
 * trust, and needs it only where it cannot follow: by reflection, through a stored reference, or in
 * a module that the processor does not see.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Reads {
  String[] value();
}
