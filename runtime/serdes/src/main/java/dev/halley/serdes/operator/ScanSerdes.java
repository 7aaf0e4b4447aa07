package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.WideRows;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.exec.scan.Overlay;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanColumns;
import dev.halley.serde.ScanOperators;
import dev.halley.serde.Wrapped;
import dev.halley.version.NewerFields;
import java.util.Optional;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;

/** The scans that the engine runs itself. */
final class ScanSerdes {
  private ScanSerdes() {}

  @Serde(of = FileSourceScanExec.class)
  @Unsupported(reason = "Halley reads only plain Parquet files, and Spark reads other formats")
  abstract static class OtherFormats extends OperatorSerde<FileSourceScanExec> {}

  /** Not for a subclass, such as Delta Lake's, which may change the rows and columns of a file. */
  @Serde(of = FileSourceScanExec.class, target = ParquetFileFormat.class)
  @AcceptsTypes(CARRIED)
  abstract static class ParquetScan extends OperatorSerde<FileSourceScanExec> {
    @Override
    public Wrapped wrapped(FileSourceScanExec scan) {
      return Wrapped.format(scan);
    }

    @Unsupported(reason = "Parquet encryption is configured")
    static boolean mayBeEncrypted(FileSourceScanExec scan) {
      return FileSplits.hadoopSetting(scan, "parquet.crypto.factory.class") != null;
    }

    @Unsupported(reason = "the Hadoop configuration holds a Parquet filter")
    static boolean hasOwnFilter(FileSourceScanExec scan) {
      return FileSplits.hadoopSetting(scan, ParquetInputFormat.FILTER_PREDICATE) != null;
    }

    @Unsupported(
        reason =
            "Spark may merge its partitions into one task, since spark.sql.optimizer.singleTaskExecution.enabled is on")
    static boolean runsAsOneTask(FileSourceScanExec scan) {
      return NewerFields.markedForSingleTask(scan);
    }

    /** Such a column looks like an ordinary struct. */
    @Unsupported(reason = "the scan extracts fields from a variant column")
    static boolean readsVariantFields(FileSourceScanExec scan) {
      return scan.requiredSchema().existsRecursively(VariantMetadata::isVariantStruct);
    }

    /** Pages cannot spill. Spark's reader has them on the heap, where the limit is not at stake. */
    @Unsupported(
        reason =
            "a page of each of its many columns would exceed a task's share of spark.halley.memory.limit")
    static boolean isTooWide(FileSourceScanExec scan) {
      return WideRows.crowdScan(scan.requiredSchema(), scan.relation().sizeInBytes());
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
      return new HalleyScanExec(
          scan, operator, live -> new FileSplits((FileSourceScanExec) live, file -> Overlay.NONE));
    }
  }
}
