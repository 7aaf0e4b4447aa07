package com.example.outside;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.exec.scan.Overlay;
import dev.halley.exec.scan.SplitSource;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanColumns;
import dev.halley.serde.ScanOperators;
import dev.halley.serde.Wrapped;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Has the engine read a {@link ToyFormat} table. */
@Serde(of = FileSourceScanExec.class, target = ToyFormat.class)
@AcceptsTypes(CARRIED)
abstract class ToyScanSerde extends OperatorSerde<FileSourceScanExec> {
  @Override
  public Wrapped wrapped(FileSourceScanExec scan) {
    return Wrapped.format(scan);
  }

  @Requires(reason = "the field id or the default value of a column is malformed")
  static Optional<ScanColumns> columns(FileSourceScanExec scan) {
    return ScanColumns.of(scan.requiredSchema());
  }

  Operator convert(ScanColumns columns) {
    return ScanOperators.parquet(columns);
  }

  @Override
  public SparkPlan createExec(FileSourceScanExec scan, Operator operator) {
    return new HalleyScanExec(scan, operator, ToyScanSerde::splits);
  }

  private static SplitSource splits(SparkPlan plan) {
    FileSourceScanExec scan = (FileSourceScanExec) plan;
    StructType stored = ToyFormat.stored(scan.requiredSchema());
    return new FileSplits(scan, file -> overlay(stored));
  }

  private static Overlay overlay(StructType stored) {
    List<InternalRow> tags =
        List.of(
            new GenericInternalRow(new Object[] {UTF8String.fromString("gone")}),
            new GenericInternalRow(1));
    return Overlay.NONE
        .storedAs(stored)
        .withoutPositions(ToyFormat.DELETED.stream().mapToLong(Long::longValue).toArray())
        .withoutValues(new StructType().add(ToyFormat.TAG), tags);
  }
}
