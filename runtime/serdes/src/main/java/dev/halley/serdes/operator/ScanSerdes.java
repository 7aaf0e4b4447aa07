package dev.halley.serdes.operator;

import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.exec.scan.Overlay;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Wrapped;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;

/** The scans that the engine runs itself. */
final class ScanSerdes {
  private ScanSerdes() {}

  @Serde(of = FileSourceScanExec.class)
  @Unsupported(reason = "Halley reads only Parquet files, and Spark reads other formats")
  abstract static class OtherFormats extends OperatorSerde<FileSourceScanExec> {}

  /** Not for a subclass, such as Delta Lake's, which may change the rows and columns of a file. */
  @Serde(of = FileSourceScanExec.class, target = ParquetFileFormat.class)
  abstract static class ParquetScan extends ParquetFilesSerde {
    @Override
    public Wrapped wrapped(FileSourceScanExec scan) {
      return Wrapped.format(scan);
    }

    @Override
    public SparkPlan createExec(FileSourceScanExec scan, Operator operator) {
      return new HalleyScanExec(
          scan, operator, live -> new FileSplits((FileSourceScanExec) live, file -> Overlay.NONE));
    }
  }
}
