package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.ParquetScan;
import dev.halley.proto.PlanNode;

/** Builds scans, for {@code convert}. */
@Builds
public final class ScanOperators {
  private ScanOperators() {}

  /** Reads {@code columns} from the Parquet files that the operator's input names. */
  public static Operator parquet(ScanColumns columns) {
    return new Encoder().operator(PlanNode.newBuilder().setParquetScan(columns.wire()));
  }

  /** Reads a record from each line of the files that the operator's input names. */
  public static Operator lines(RecordLayout records) {
    ParquetScan.Builder scan = ParquetScan.newBuilder().setLines(records.wire());
    return new Encoder().operator(PlanNode.newBuilder().setParquetScan(scan));
  }
}
