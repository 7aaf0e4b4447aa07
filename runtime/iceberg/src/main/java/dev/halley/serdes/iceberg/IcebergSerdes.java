package dev.halley.serdes.iceberg;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.WideRows;
import dev.halley.exec.scan.HalleyScanExec;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.ScanColumns;
import dev.halley.serde.ScanOperators;
import dev.halley.serde.Wrapped;
import dev.halley.version.SparkVersion;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.IcebergBuild;
import org.apache.iceberg.spark.source.IcebergSource;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;

/** Scans of Iceberg tables. Each serde's key holds the versions of Iceberg that it knows. */
final class IcebergSerdes {
  private static final Set<String> SCANS =
      Set.of("SparkBatchQueryScan", "SparkCopyOnWriteScan", "SparkIncrementalAppendScan");

  private IcebergSerdes() {}

  /** No class of scan or write is public, so the source stands for them all. */
  static Wrapped withVersion(Object scanOrWrite, boolean isKnown) {
    if (!scanOrWrite.getClass().getPackageName().equals(IcebergSource.class.getPackageName())) {
      return Wrapped.NOTHING;
    }
    String version = IcebergBuild.version().replaceFirst("\\.\\d+$", "");
    return new Wrapped(
        IcebergSource.class.getName(), isKnown && !SparkVersion.V4_2.isReached() ? version : "");
  }

  private static Wrapped withVersion(BatchScanExec scan) {
    return withVersion(scan.scan(), SCANS.contains(scan.scan().getClass().getSimpleName()));
  }

  @Serde(of = BatchScanExec.class, target = IcebergSource.class)
  @Unsupported(
      reason =
          "Halley reads Iceberg tables only with Iceberg 1.12 on Spark 4.0 or 4.1, and not for a changelog or a compaction")
  abstract static class OtherIceberg extends OperatorSerde<BatchScanExec> {
    @Override
    public Wrapped wrapped(BatchScanExec scan) {
      return withVersion(scan);
    }
  }

  @Serde(of = BatchScanExec.class, target = IcebergSource.class, method = "1.12")
  @AcceptsTypes(CARRIED)
  abstract static class IcebergScan extends OperatorSerde<BatchScanExec> {
    @Override
    public Wrapped wrapped(BatchScanExec scan) {
      return withVersion(scan);
    }

    @Unsupported(reason = "it reads one of Iceberg's metadata tables")
    static boolean readsMetadata(BatchScanExec scan) {
      return new Planned(scan.scan()).readsMetadata();
    }

    @Unsupported(reason = "the Iceberg table has ORC or Avro files")
    static boolean hasOtherFormats(BatchScanExec scan) {
      return new Planned(scan.scan()).hasOtherFormats();
    }

    @Unsupported(reason = "the Iceberg table is encrypted")
    static boolean isEncrypted(BatchScanExec scan) {
      return new Planned(scan.scan()).isEncrypted();
    }

    @Unsupported(reason = "it reads Iceberg's row lineage or _deleted")
    static boolean readsLineage(BatchScanExec scan) {
      return new Planned(scan.scan()).readsLineage();
    }

    @Unsupported(
        reason = "an Iceberg column is a UUID, or has a type that version 3 of the format added")
    static boolean hasOtherTypes(BatchScanExec scan) {
      return new Planned(scan.scan()).hasOtherTypes();
    }

    @Unsupported(reason = "the Iceberg table is partitioned by a nested field that the query reads")
    static boolean hasNestedPartitions(BatchScanExec scan) {
      return new Planned(scan.scan()).hasNestedPartitions();
    }

    @Unsupported(
        reason =
            "the Iceberg table has equality deletes on a nested, floating-point or UUID column")
    static boolean hasOtherDeletes(BatchScanExec scan) {
      return new Planned(scan.scan()).hasOtherDeletes();
    }

    @Unsupported(reason = WideRows.PAGES, advice = WideRows.ADVICE)
    static boolean isTooWide(BatchScanExec scan) {
      return WideRows.crowdPages(scan.schema(), new Planned(scan.scan()).bytes());
    }

    @Requires(reason = "the field id or the default value of a column is malformed")
    static Optional<ScanColumns> columns(BatchScanExec scan) {
      return ScanColumns.of(scan.schema());
    }

    Operator convert(ScanColumns columns) {
      return ScanOperators.parquet(columns);
    }

    @Override
    public SparkPlan createExec(BatchScanExec scan, Operator operator) {
      return new HalleyScanExec(scan, operator, live -> new IcebergSplits((BatchScanExec) live));
    }
  }
}
