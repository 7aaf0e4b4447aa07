package dev.halley.processor.model;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A static method that inspects the node while it is being decided.
 *
 * @param needsCast whether it takes a type that every node has, but the serde's type argument lacks
 * @param keys the declared types of the expressions that it names
 */
public record NodeMethod(
    ExecutableElement element, Role role, boolean needsCast, List<Overload> keys) {

  /** What its annotation makes it. */
  public enum Role {
    PREDICATE,
    REQUIRES,
    EXTRACTS,
    MODE,
    ARGUMENTS
  }

  public String name() {
    return element.getSimpleName().toString();
  }

  /** Whether it yields a constant of a plain call. */
  public boolean isExtractor() {
    return role == Role.REQUIRES || role == Role.EXTRACTS;
  }

  /** The return type, without the {@code Optional} of an extractor that can fail. */
  public TypeMirror found() {
    TypeMirror type = element.getReturnType();
    return role == Role.REQUIRES ? Api.argumentOf(type) : type;
  }

  public boolean isInput() {
    return isExtractor() && Api.wraps(found(), Api.INPUT);
  }

  /** The type that {@code convert} receives. */
  public TypeMirror value() {
    return isInput() ? Api.argumentOf(found()) : found();
  }
}
