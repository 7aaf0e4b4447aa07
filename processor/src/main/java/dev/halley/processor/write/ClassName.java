package dev.halley.processor.write;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** The name of a class: its package, and the simple names from its top-level class down. */
record ClassName(String packageName, List<String> path) {
  static ClassName of(TypeElement type) {
    String name = type.getSimpleName().toString();
    if (type.getEnclosingElement() instanceof TypeElement outer) {
      return of(outer).nested(name);
    }
    String qualified = type.getQualifiedName().toString();
    return new ClassName(
        qualified.substring(0, Math.max(qualified.lastIndexOf('.'), 0)), List.of(name));
  }

  /** A top-level class of the same package. */
  ClassName peer(String simpleName) {
    return new ClassName(packageName, List.of(simpleName));
  }

  ClassName nested(String simpleName) {
    List<String> longer = new ArrayList<>(path);
    longer.add(simpleName);
    return new ClassName(packageName, longer);
  }

  ClassName topLevel() {
    return peer(path.get(0));
  }

  boolean isNested() {
    return path.size() > 1;
  }

  String simpleName() {
    return path.get(path.size() - 1);
  }

  String qualified() {
    return (packageName.isEmpty() ? "" : packageName + ".") + String.join(".", path);
  }
}
