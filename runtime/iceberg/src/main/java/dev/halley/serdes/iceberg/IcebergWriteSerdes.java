package dev.halley.serdes.iceberg;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.WideRows;
import dev.halley.exec.write.HalleyCommandExec;
import dev.halley.exec.write.WriterLimits;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Operators;
import dev.halley.serde.Wrapped;
import org.apache.iceberg.spark.source.IcebergSource;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.AppendDataExec;
import org.apache.spark.sql.execution.datasources.v2.OverwriteByExpressionExec;
import org.apache.spark.sql.execution.datasources.v2.OverwritePartitionsDynamicExec;
import org.apache.spark.sql.execution.datasources.v2.ReplaceDataExec;
import org.apache.spark.sql.execution.datasources.v2.V2ExistingTableWriteExec;
import org.apache.spark.sql.execution.datasources.v2.WriteDeltaExec;

/** Writes of an Iceberg table's data files. */
final class IcebergWriteSerdes {
  private IcebergWriteSerdes() {}

  private static Wrapped withVersion(SparkPlan command) {
    Object write = ((V2ExistingTableWriteExec) command).write();
    return IcebergSerdes.withVersion(write, Hidden.isDataWrite(write));
  }

  @Serde(
      of = {
        AppendDataExec.class,
        OverwriteByExpressionExec.class,
        OverwritePartitionsDynamicExec.class,
        ReplaceDataExec.class,
        WriteDeltaExec.class
      },
      target = IcebergSource.class)
  @Unsupported(
      reason =
          "Halley writes Iceberg tables only with the runtime jar of Iceberg 1.12 on Spark 4.0 or 4.1, and not together with delete files")
  abstract static class OtherIcebergWrite extends OperatorSerde<SparkPlan> {
    @Override
    public Wrapped wrapped(SparkPlan command) {
      return withVersion(command);
    }
  }

  @Serde(
      of = {
        AppendDataExec.class,
        OverwriteByExpressionExec.class,
        OverwritePartitionsDynamicExec.class,
        ReplaceDataExec.class
      },
      target = IcebergSource.class,
      method = "1.12")
  @AcceptsTypes(CARRIED)
  @Ignores(
      field = {"projections", "refreshCache"},
      reason = "Spark's own command runs")
  abstract static class IcebergWrite extends OperatorSerde<SparkPlan> {
    @Override
    public Wrapped wrapped(SparkPlan command) {
      return withVersion(command);
    }

    @Unsupported(reason = "the Iceberg table writes ORC or Avro files")
    static boolean hasOtherFormat(SparkPlan command) {
      return !PlannedWrite.of(command).isParquet();
    }

    @Unsupported(reason = "the Iceberg table is encrypted")
    static boolean isEncrypted(SparkPlan command) {
      return PlannedWrite.of(command).isEncrypted();
    }

    @Unsupported(reason = "it writes Iceberg's row lineage")
    static boolean writesLineage(SparkPlan command) {
      return PlannedWrite.of(command).writesLineage();
    }

    @Unsupported(
        reason =
            "an Iceberg column is a UUID or fixed, or has a type that version 3 of the format added")
    static boolean hasOtherTypes(SparkPlan command) {
      return PlannedWrite.of(command).hasOtherTypes();
    }

    @Unsupported(reason = WriterLimits.CODEC, advice = WriterLimits.CODEC_ADVICE)
    static boolean hasOtherCodec(SparkPlan command) {
      return WriterLimits.lacksCodec(PlannedWrite.of(command).codec());
    }

    @Unsupported(reason = WriterLimits.OPTIONS)
    static boolean hasOtherOptions(SparkPlan command) {
      return PlannedWrite.of(command).hasOtherOptions();
    }

    @Unsupported(reason = WideRows.PAGES, advice = WideRows.ADVICE)
    static boolean isTooWide(SparkPlan command) {
      return WriterLimits.isTooWide(PlannedWrite.of(command).columns());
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
      return new HalleyCommandExec(command, operator, new Writes());
    }
  }
}
