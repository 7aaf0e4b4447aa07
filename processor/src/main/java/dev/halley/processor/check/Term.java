package dev.halley.processor.check;

import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;

/**
 * An argument, or a member of one, whose type is known only as a set.
 *
 * @param id equal in terms that always have the same type
 */
public record Term(String id, TypeSet types, Shape shape) {
  Term element() {
    return new Term(id + ".element", types.element(), Shape.ANY);
  }

  Term key() {
    return new Term(id + ".key", types.key(), Shape.ANY);
  }
}
