package dev.halley.serdes.delta;

import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Wrapped;
import dev.halley.serdes.operator.ParquetFilesSerde;
import org.apache.spark.sql.delta.DeltaParquetFileFormat;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Scans of Delta tables. Each serde's key holds the versions of Delta that it knows. */
final class DeltaSerdes {
  private DeltaSerdes() {}

  /** Without its last number. */
  static String version() {
    return io.delta.package$.MODULE$.VERSION().replaceFirst("\\.\\d+$", "");
  }

  private static Wrapped withVersion(FileSourceScanExec scan) {
    return new Wrapped(Wrapped.format(scan).target(), version());
  }

  @Serde(of = FileSourceScanExec.class, target = DeltaParquetFileFormat.class)
  @Unsupported(
      reason = "Halley reads Delta tables only with Delta Lake 4.4",
      advice = "use that version of Delta Lake")
  abstract static class OtherDelta extends OperatorSerde<FileSourceScanExec> {
    @Override
    public Wrapped wrapped(FileSourceScanExec scan) {
      return Wrapped.format(scan);
    }
  }

  @Serde(of = FileSourceScanExec.class, target = DeltaParquetFileFormat.class, method = "4.4")
  abstract static class DeltaScan extends ParquetFilesSerde {
    @Override
    public Wrapped wrapped(FileSourceScanExec scan) {
      return withVersion(scan);
    }

    @Unsupported(reason = "it reads a Delta table's change data feed")
    static boolean readsChanges(FileSourceScanExec scan) {
      return DeltaSplits.formatOf(scan).isCDCRead();
    }

    @Unsupported(
        reason =
            "Delta counts the rows itself, since spark.databricks.delta.deletionVectors.useMetadataRowIndex is off",
        remedy = "spark.databricks.delta.deletionVectors.useMetadataRowIndex=true")
    static boolean countsRows(FileSourceScanExec scan) {
      return DeltaSplits.countsRows(scan);
    }

    @Unsupported(reason = "it reads rows that Delta's deletion vectors have deleted")
    static boolean readsDeletedRows(FileSourceScanExec scan) {
      return DeltaSplits.readsDeletedRows(scan);
    }

    @Override
    public SparkPlan createExec(FileSourceScanExec scan, Operator operator) {
      return new HalleyScanExec(scan, operator, live -> DeltaSplits.of((FileSourceScanExec) live));
    }
  }
}
