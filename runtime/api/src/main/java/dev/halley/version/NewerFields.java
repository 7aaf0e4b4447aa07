package dev.halley.version;

import dev.halley.annotations.Reads;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/**
 * The fields that Spark gave its nodes after 4.1. Each is found by its name, and where the running
 * Spark lacks it, has the value that means the older behaviour.
 */
public final class NewerFields {
  private NewerFields() {}

  @Reads("failOnError")
  public static boolean failOnError(Expression ceilOrFloor) {
    return flag(ceilOrFloor, "failOnError", false);
  }

  @Reads("ignoreNulls")
  public static boolean ignoreNulls(Expression collect) {
    return flag(collect, "ignoreNulls", true);
  }

  @Reads("pipelined")
  public static boolean pipelined(ShuffleExchangeExec shuffle) {
    return flag(shuffle, "pipelined", false);
  }

  @Reads("markedForSingleTaskExecution")
  public static boolean markedForSingleTask(FileSourceScanExec scan) {
    return flag(scan, "markedForSingleTaskExecution", false);
  }

  private static boolean flag(scala.Product node, String name, boolean whenAbsent) {
    for (int field = 0; field < node.productArity(); field++) {
      if (node.productElementName(field).equals(name)) {
        return (Boolean) node.productElement(field);
      }
    }
    return whenAbsent;
  }
}
