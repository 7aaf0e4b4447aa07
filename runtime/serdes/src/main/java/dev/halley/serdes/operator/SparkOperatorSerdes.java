package dev.halley.serdes.operator;

import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.OperatorSerde;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.DeserializeToObjectExec;
import org.apache.spark.sql.execution.ExternalRDDScanExec;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.MapElementsExec;
import org.apache.spark.sql.execution.MapGroupsExec;
import org.apache.spark.sql.execution.MapPartitionsExec;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.RowDataSourceScanExec;
import org.apache.spark.sql.execution.SerializeFromObjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.apache.spark.sql.execution.datasources.v2.AppendDataExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.MicroBatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.OverwriteByExpressionExec;
import org.apache.spark.sql.execution.datasources.v2.OverwritePartitionsDynamicExec;
import org.apache.spark.sql.execution.datasources.v2.WriteToDataSourceV2Exec;
import org.apache.spark.sql.execution.python.BatchEvalPythonExec;
import org.apache.spark.sql.execution.python.FlatMapGroupsInPandasExec;
import org.apache.spark.sql.execution.python.MapInArrowExec;
import org.apache.spark.sql.execution.python.MapInPandasExec;

/** The operators that are Spark's by design, each with the reason that EXPLAIN gives for it. */
final class SparkOperatorSerdes {
  private SparkOperatorSerdes() {}

  @Serde(of = {LocalTableScanExec.class, RDDScanExec.class, ExternalRDDScanExec.class})
  @Unsupported(reason = "its rows are already in the JVM, so Spark supplies them")
  abstract static class JvmRows extends OperatorSerde<SparkPlan> {}

  @Serde(of = {BatchScanExec.class, MicroBatchScanExec.class, RowDataSourceScanExec.class})
  @Unsupported(reason = "the data source brings its own reader")
  abstract static class DataSource extends OperatorSerde<SparkPlan> {}

  @Serde(of = DataWritingCommandExec.class)
  @Unsupported(
      reason =
          "Spark has not planned the write as an operator, as when spark.sql.optimizer.plannedWrite.enabled is off")
  abstract static class UnplannedWrite extends OperatorSerde<DataWritingCommandExec> {}

  @Serde(
      of = {
        AppendDataExec.class,
        OverwriteByExpressionExec.class,
        OverwritePartitionsDynamicExec.class,
        WriteToDataSourceV2Exec.class
      })
  @Unsupported(reason = "the data source brings its own writer")
  abstract static class Write extends OperatorSerde<SparkPlan> {}

  @Serde(of = {ExecutedCommandExec.class, CommandResultExec.class})
  @Unsupported(reason = "it is a command, which Spark runs on the driver")
  abstract static class Command extends OperatorSerde<SparkPlan> {}

  @Serde(
      of = {
        BatchEvalPythonExec.class,
        MapInPandasExec.class,
        MapInArrowExec.class,
        FlatMapGroupsInPandasExec.class
      })
  @Unsupported(reason = "it runs Python code, in Spark's Python workers")
  abstract static class Python extends OperatorSerde<SparkPlan> {}

  @Serde(
      of = {
        DeserializeToObjectExec.class,
        SerializeFromObjectExec.class,
        MapElementsExec.class,
        MapPartitionsExec.class,
        MapGroupsExec.class
      })
  @Unsupported(reason = "it works on the JVM objects of a typed Dataset")
  abstract static class TypedDataset extends OperatorSerde<SparkPlan> {}
}
