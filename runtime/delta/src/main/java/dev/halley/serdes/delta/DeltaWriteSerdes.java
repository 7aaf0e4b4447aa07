package dev.halley.serdes.delta;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.write.HalleyCommandExec;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Operators;
import dev.halley.serde.Wrapped;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.AppendDataExecV1;
import org.apache.spark.sql.execution.datasources.v2.AtomicCreateTableAsSelectExec;
import org.apache.spark.sql.execution.datasources.v2.AtomicReplaceTableAsSelectExec;
import org.apache.spark.sql.execution.datasources.v2.OverwriteByExpressionExecV1;
import org.apache.spark.sql.execution.datasources.v2.V1FallbackWriters;

/**
 * The commands that write a Delta table's data files. The queries that feed them are plans of their
 * own.
 */
final class DeltaWriteSerdes {
  private static final String DELTA = "org.apache.spark.sql.delta.";

  /** By name, since another version of Delta may lack some. */
  private static final Set<String> WRITERS =
      Set.of(
          DELTA + "DeltaDynamicPartitionOverwriteCommand",
          DELTA + "catalog.DeltaTableV2",
          DELTA + "commands.DeleteCommand",
          DELTA + "commands.MergeIntoCommand",
          DELTA + "commands.OptimizeTableCommand",
          DELTA + "commands.UpdateCommand",
          DELTA + "sources.DeltaDataSource");

  private DeltaWriteSerdes() {}

  private static Wrapped withVersion(SparkPlan command) {
    return writesDelta(command)
        ? new Wrapped(DeltaLog.class.getName(), DeltaSerdes.version())
        : Wrapped.NOTHING;
  }

  private static boolean writesDelta(SparkPlan node) {
    if (node instanceof AtomicCreateTableAsSelectExec create) {
      return isDelta(node, create.tableSpec());
    } else if (node instanceof AtomicReplaceTableAsSelectExec replace) {
      return isDelta(node, replace.tableSpec());
    } else if (node instanceof V1FallbackWriters write) {
      return WRITERS.contains(write.table().getClass().getName());
    }
    Object command = ((ExecutedCommandExec) node).cmd();
    Object writer = command instanceof SaveIntoDataSourceCommand save ? save.dataSource() : command;
    return WRITERS.contains(writer.getClass().getName());
  }

  private static boolean isDelta(SparkPlan node, TableSpec table) {
    String format = table.provider().getOrElse(node.conf()::defaultDataSourceName);
    return format.equalsIgnoreCase("delta");
  }

  @Serde(
      of = {
        ExecutedCommandExec.class,
        AppendDataExecV1.class,
        OverwriteByExpressionExecV1.class,
        AtomicCreateTableAsSelectExec.class,
        AtomicReplaceTableAsSelectExec.class
      },
      target = DeltaLog.class)
  @Unsupported(
      reason = "Halley writes Delta tables only with Delta Lake 4.4",
      advice = "use that version of Delta Lake")
  abstract static class OtherDeltaWrite extends OperatorSerde<SparkPlan> {
    @Override
    public Wrapped wrapped(SparkPlan command) {
      return withVersion(command);
    }
  }

  @Serde(
      of = {
        ExecutedCommandExec.class,
        AppendDataExecV1.class,
        OverwriteByExpressionExecV1.class,
        AtomicCreateTableAsSelectExec.class,
        AtomicReplaceTableAsSelectExec.class
      },
      target = DeltaLog.class,
      method = "4.4")
  @AcceptsTypes(CARRIED)
  @Ignores(
      field = {
        "catalog",
        "ident",
        "ifNotExists",
        "invalidateCache",
        "orCreate",
        "partitioning",
        "plan",
        "query",
        "refreshCache",
        "write",
        "writeOptions"
      },
      reason = "Spark's own command runs")
  abstract static class DeltaWrite extends OperatorSerde<SparkPlan> {
    @Override
    public Wrapped wrapped(SparkPlan command) {
      return withVersion(command);
    }

    Operator convert() {
      return Operators.passThrough();
    }

    @Override
    public boolean readsRows() {
      return true;
    }

    @Override
    public SparkPlan createExec(SparkPlan command, Operator operator) {
      return new HalleyCommandExec(command, operator, new Transactions());
    }
  }
}
