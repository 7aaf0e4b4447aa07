package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.exec.WideRows;
import dev.halley.exec.write.HalleyWriteFilesExec;
import dev.halley.exec.write.WriterLimits;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Operators;
import dev.halley.serde.Wrapped;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.WriteFilesExec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.types.StructType;

/** Writes of files under Spark's commit protocol. */
final class WriteSerdes {
  private WriteSerdes() {}

  @Serde(of = WriteFilesExec.class, target = ParquetFileFormat.class)
  @AcceptsTypes(CARRIED)
  @Ignores(
      field = {"bucketSpec", "staticPartitions"},
      reason = "Spark's operator still picks each row's file")
  abstract static class ParquetWrite extends OperatorSerde<WriteFilesExec> {
    @Override
    public Wrapped wrapped(WriteFilesExec write) {
      return Wrapped.of(write.fileFormat());
    }

    @Unsupported(reason = WriterLimits.TYPES)
    static boolean hasOtherTypes(WriteFilesExec write) {
      return WriterLimits.lacksTypes(stored(write));
    }

    @Unsupported(reason = WriterLimits.CODEC, advice = WriterLimits.CODEC_ADVICE)
    static boolean hasOtherCodec(WriteFilesExec write) {
      try {
        return WriterLimits.lacksCodec(
            new ParquetOptions(write.options(), write.conf()).compressionCodecClassName());
      } catch (IllegalArgumentException unknownToSparkToo) {
        return true;
      }
    }

    @Unsupported(reason = WriterLimits.OPTIONS)
    static boolean hasOtherOptions(WriteFilesExec write) {
      return WriterLimits.lacksOptions(
          write.session().sessionState().newHadoopConfWithOptions(write.options()));
    }

    @Unsupported(reason = WideRows.PAGES, advice = WideRows.ADVICE)
    static boolean isTooWide(WriteFilesExec write) {
      return WriterLimits.isTooWide(stored(write));
    }

    Operator convert() {
      return Operators.passThrough();
    }

    @Override
    public boolean readsRows() {
      return true;
    }

    @Override
    public SparkPlan createExec(WriteFilesExec write, Operator operator) {
      return new HalleyWriteFilesExec(write, operator);
    }

    private static StructType stored(WriteFilesExec write) {
      return DataTypeUtils.fromAttributes(
          Scala.seq(
              Scala.list(write.child().output()).stream()
                  .filter(column -> !write.partitionColumns().exists(column::semanticEquals))
                  .toList()));
    }
  }
}
