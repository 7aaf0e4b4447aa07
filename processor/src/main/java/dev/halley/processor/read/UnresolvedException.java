package dev.halley.processor.read;

import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** A declaration names something that does not exist, though a later round may generate it. */
public final class UnresolvedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Element element;

  UnresolvedException(Element element) {
    super(null, null, false, false);
    this.element = element;
  }

  public Element element() {
    return element;
  }

  /** Throws if any part of a type in the declaration of {@code owner} is unresolved. */
  static void check(TypeMirror type, Element owner) {
    switch (type.getKind()) {
      case ERROR -> throw new UnresolvedException(owner);
      case ARRAY -> check(((ArrayType) type).getComponentType(), owner);
      case DECLARED -> ((DeclaredType) type).getTypeArguments().forEach(each -> check(each, owner));
      default -> {}
    }
  }
}
