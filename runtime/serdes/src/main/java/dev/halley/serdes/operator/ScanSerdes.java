package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.WideRows;
import dev.halley.exec.scan.BatchSplits;
import dev.halley.exec.scan.FileSplits;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.exec.scan.Overlay;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanColumns;
import dev.halley.serde.ScanOperators;
import dev.halley.serde.Wrapped;
import java.util.Optional;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetScan;

/** The scans that the engine runs itself. */
final class ScanSerdes {
  private ScanSerdes() {}

  /** Not for a subclass, such as Delta Lake's, which may change the rows and columns of a file. */
  @Serde(of = FileSourceScanExec.class, target = ParquetFileFormat.class)
  abstract static class ParquetFileScan extends ParquetFilesSerde {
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

  /** Spark plans it when Parquet is not in spark.sql.sources.useV1SourceList. */
  @Serde(of = BatchScanExec.class, target = ParquetScan.class)
  @AcceptsTypes(CARRIED)
  abstract static class ParquetBatchScan extends OperatorSerde<BatchScanExec> {
    @Override
    public Wrapped wrapped(BatchScanExec scan) {
      return Wrapped.scan(scan);
    }

    @Unsupported(reason = "Spark computes the aggregate from the files' footers")
    static boolean readsFooters(BatchScanExec scan) {
      return ((ParquetScan) scan.scan()).pushedAggregate().isDefined();
    }

    @Unsupported(reason = "Spark chooses its files while the query runs")
    static boolean isFilteredLate(BatchScanExec scan) {
      return scan.runtimeFilters().nonEmpty();
    }

    @Unsupported(reason = ParquetFilesSerde.ENCRYPTED)
    static boolean mayBeEncrypted(BatchScanExec scan) {
      return ((ParquetScan) scan.scan()).hadoopConf().get(ParquetFilesSerde.CRYPTO_FACTORY) != null;
    }

    @Unsupported(reason = ParquetFilesSerde.FILTERED)
    static boolean hasOwnFilter(BatchScanExec scan) {
      return ((ParquetScan) scan.scan()).hadoopConf().get(ParquetInputFormat.FILTER_PREDICATE)
          != null;
    }

    @Unsupported(reason = ParquetFilesSerde.VARIANT_FIELDS)
    static boolean readsVariantFields(BatchScanExec scan) {
      return ParquetFilesSerde.hasVariant(scan.schema());
    }

    @Unsupported(reason = WideRows.PAGES, advice = WideRows.ADVICE)
    static boolean isTooWide(BatchScanExec scan) {
      ParquetScan files = (ParquetScan) scan.scan();
      return WideRows.crowdPages(files.readDataSchema(), files.fileIndex().sizeInBytes());
    }

    @Requires(reason = "the field id or the default value of a column is malformed")
    static Optional<ScanColumns> columns(BatchScanExec scan) {
      return ScanColumns.of(((ParquetScan) scan.scan()).readDataSchema());
    }

    Operator convert(ScanColumns columns) {
      return ScanOperators.parquet(columns);
    }

    @Override
    public SparkPlan createExec(BatchScanExec scan, Operator operator) {
      return new HalleyScanExec(scan, operator, live -> new BatchSplits((BatchScanExec) live));
    }
  }
}
