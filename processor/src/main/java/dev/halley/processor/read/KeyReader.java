package dev.halley.processor.read;

import dev.halley.processor.model.Api;
import dev.halley.processor.model.NodeKey;
import dev.halley.processor.report.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Types;

/** Reads the registry keys of {@code @Serde}, and rejects any that no node can have. */
final class KeyReader {
  private static final Set<String> INVOKES =
      Set.of(
          "org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke",
          "org.apache.spark.sql.catalyst.expressions.objects.Invoke");

  private static final String UNEVALUABLE = "org.apache.spark.sql.catalyst.expressions.Unevaluable";

  private KeyReader() {}

  static List<NodeKey> read(Mirror serde, Reading reading) {
    List<TypeElement> targets = serde.classes("target");
    List<String> methods = serde.strings("method");
    List<NodeKey> keys = new ArrayList<>();
    if (serde.classes("of").isEmpty()) {
      reading.findings().add(serde.place("of"), Message.NO_NODE_CLASS);
    }
    for (TypeElement node : serde.classes("of")) {
      checkNodeClass(node, serde, reading);
      String nodeClass = reading.elements().getBinaryName(node).toString();
      if (targets.isEmpty() && methods.isEmpty()) {
        keys.add(new NodeKey(nodeClass, "", "", nameOf(node), !Api.inherits(node, UNEVALUABLE)));
      } else if (targets.isEmpty() || (methods.isEmpty() && INVOKES.contains(nodeClass))) {
        reading.findings().add(serde.place(), Message.INVOKE_KEY);
      } else if (!INVOKES.contains(nodeClass) && !findsWrapped(reading)) {
        reading.findings().add(serde.place("target"), Message.NO_WRAPPED, nameOf(node));
      } else {
        TypeElement target = targets.get(0);
        String targetClass = reading.elements().getBinaryName(target).toString();
        for (String method : methods.isEmpty() ? List.of("") : methods) {
          // One setting turns an operator off, whatever it wraps.
          String name =
              reading.hierarchy().kind().isFunction()
                  ? nameOf(target) + (method.isEmpty() ? "" : "." + method)
                  : nameOf(node);
          keys.add(new NodeKey(nodeClass, targetClass, method, name, true));
        }
      }
    }
    return keys;
  }

  private static void checkNodeClass(TypeElement node, Mirror serde, Reading reading) {
    Types types = reading.types();
    String fault = "";
    if (!types.isSubtype(types.erasure(node.asType()), types.erasure(reading.hierarchy().node()))) {
      fault = "does not extend " + reading.nodeName();
    } else if (node.getModifiers().contains(Modifier.ABSTRACT)) {
      fault = "is abstract";
    }
    if (!fault.isEmpty()) {
      reading
          .findings()
          .add(
              serde.place("of"), Message.WRONG_NODE_CLASS, nameOf(node), fault, reading.nodeName());
    }
  }

  /** The class of a Scala object ends in a dollar sign that users never write. */
  private static String nameOf(TypeElement type) {
    String name = type.getSimpleName().toString();
    return name.endsWith("$") ? name.substring(0, name.length() - 1) : name;
  }

  private static boolean findsWrapped(Reading reading) {
    return reading.hierarchy().methods().stream()
        .anyMatch(
            method ->
                method.getSimpleName().contentEquals("wrapped")
                    && method.getParameters().size() == 1
                    && !method.getModifiers().contains(Modifier.STATIC));
  }
}
