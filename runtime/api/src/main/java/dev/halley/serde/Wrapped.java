package dev.halley.serde;

import dev.halley.annotations.Reads;
import java.lang.reflect.Field;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * What a general node stands for: a method, a file format, a scan or a user's function.
 *
 * @param target the binary name of its class
 * @param name that of the method or function, or empty
 */
public record Wrapped(String target, String name) {
  public static final Wrapped NOTHING = new Wrapped("", "");

  public static Wrapped of(Object wrapped) {
    return new Wrapped(wrapped.getClass().getName(), "");
  }

  @Reads("relation")
  public static Wrapped format(FileSourceScanExec scan) {
    return of(scan.relation().fileFormat());
  }

  @Reads("scan")
  public static Wrapped scan(DataSourceV2ScanExecBase scan) {
    return of(scan.scan());
  }

  /** The class of the object that the user registered, and the name under which they did. */
  public static Wrapped function(ScalaUDF udf) {
    return new Wrapped(registered(udf.function()).getClass().getName(), udf.name());
  }

  /** The method that the node calls, if it is a {@code StaticInvoke} or an {@code Invoke}. */
  public static Wrapped call(Object node) {
    if (node instanceof StaticInvoke call) {
      return new Wrapped(call.staticObject().getName(), call.functionName());
    }
    if (node instanceof Invoke call && call.targetObject().dataType() instanceof ObjectType type) {
      return new Wrapped(type.cls().getName(), call.functionName());
    }
    if (node instanceof Invoke call && call.targetObject().dataType() instanceof StringType) {
      return new Wrapped(UTF8String.class.getName(), call.functionName());
    }
    return NOTHING;
  }

  /** Spark puts a Java UDF inside a closure of its own, which holds nothing else. */
  private static Object registered(Object function) {
    Field[] fields = function.getClass().getDeclaredFields();
    if (!function.getClass().getName().startsWith("org.apache.spark.")
        || fields.length != 1
        || !fields[0].getType().getPackageName().equals("org.apache.spark.sql.api.java")) {
      return function;
    }
    try {
      fields[0].setAccessible(true);
      return fields[0].get(function);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
