package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.PlanNode;

/** Builds scans, for {@code convert}. */
@Builds
public final class ScanOperators {
  private ScanOperators() {}

  /** Reads {@code columns} from the Parquet files that the operator's input names. */
  public static Operator parquet(ScanColumns columns) {
    return new Encoder().operator(PlanNode.newBuilder().setParquetScan(columns.wire()));
  }
}
