package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.exec.cache.HalleyCacheSerializer;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import dev.halley.serde.SinkSerde;
import dev.halley.types.Types;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;

/** The node stays in the plan, and a native operator above it takes the table's blocks. */
@Serde(of = InMemoryTableScanExec.class)
@AcceptsTypes(CARRIED)
@Ignores(field = "attributes", reason = "Spark's node chooses the columns")
@Ignores(field = "predicates", reason = "Spark's node skips the batches")
abstract class CacheSerde extends SinkSerde<InMemoryTableScanExec> {
  @Unsupported(
      reason = "spark.sql.cache.serializer names another format for cached tables",
      advice = "start the application without that setting")
  static boolean hasOtherSerializer(InMemoryTableScanExec scan) {
    return !(scan.relation().cacheBuilder().serializer() instanceof HalleyCacheSerializer);
  }

  @Unsupported(
      reason = "the table is cached in Spark's format, since Halley cannot hold one of its columns")
  static boolean hasOtherTypes(InMemoryTableScanExec scan) {
    return !Scala.list(scan.relation().output()).stream()
        .allMatch(column -> Types.isCarried(column.dataType()));
  }

  Operator convert() {
    return Operators.passThrough();
  }

  @Override
  public SparkPlan createExec(InMemoryTableScanExec scan, Operator operator) {
    return scan;
  }
}
