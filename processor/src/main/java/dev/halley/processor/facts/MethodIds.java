package dev.halley.processor.facts;

import dev.halley.processor.model.Api;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** Names for methods that hold from one round to the next, and from one build to the next. */
public final class MethodIds {
  private MethodIds() {}

  /** Such as {@code p.Outer/Inner.name(int,java.util.List)}. */
  public static String of(ExecutableElement method) {
    StringBuilder id = new StringBuilder(fileOf(method)).append('/');
    String owner = Api.ownerOf(method);
    id.append(owner, owner.lastIndexOf('.', id.length() - 2) + 1, owner.length());
    id.append('.').append(method.getSimpleName()).append('(');
    method.getParameters().forEach(each -> id.append(Api.erased(each.asType())).append(','));
    return id.append(')').toString();
  }

  /** The qualified name of the top-level class that holds an element. */
  public static String fileOf(Element element) {
    return Api.topLevel(element).getQualifiedName().toString();
  }

  public static String fileOf(String id) {
    return id.substring(0, id.indexOf('/'));
  }

  /** Such as {@code Inner.name()}. */
  public static String describe(String id) {
    return id.replaceAll(".*?(\\w+\\.[^./]+)\\(.*", "$1()");
  }
}
