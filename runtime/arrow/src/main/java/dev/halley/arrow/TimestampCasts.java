package dev.halley.arrow;

import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Spark takes a cast from a date or a timestamp to a timestamp for safe, yet it can overflow. */
public final class TimestampCasts {
  private TimestampCasts() {}

  public static boolean isTryCast(Expression node) {
    return node instanceof Cast cast
        && cast.child().dataType() instanceof DatetimeType
        && (cast.dataType() instanceof TimestampType || cast.dataType() instanceof TimestampNTZType)
        && cast.evalMode().toString().equals("TRY");
  }

  /** Whether the node gives null on overflow, though it tells its parent that it is never null. */
  public static boolean overflowsUnnoticed(Expression node) {
    return isTryCast(node) && !node.nullable();
  }
}
