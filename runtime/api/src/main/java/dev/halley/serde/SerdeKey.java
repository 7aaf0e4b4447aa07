package dev.halley.serde;

import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * What the registry looks a node up by. Classes go by their binary names.
 *
 * @param target the class whose method a {@code StaticInvoke} or {@code Invoke} calls, or empty
 * @param method that method, or empty
 */
public record SerdeKey(String nodeClass, String target, String method) {
  public static SerdeKey of(Object node) {
    String nodeClass = node.getClass().getName();
    if (node instanceof StaticInvoke call) {
      return new SerdeKey(nodeClass, call.staticObject().getName(), call.functionName());
    }
    if (node instanceof Invoke call && call.targetObject().dataType() instanceof ObjectType type) {
      return new SerdeKey(nodeClass, type.cls().getName(), call.functionName());
    }
    if (node instanceof Invoke call && call.targetObject().dataType() instanceof StringType) {
      return new SerdeKey(nodeClass, UTF8String.class.getName(), call.functionName());
    }
    return new SerdeKey(nodeClass, "", "");
  }
}
