package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import dev.halley.proto.ScanOptions;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * Has Spark list, prune, bucket and split a scan's files. It runs a copy of the scan whose format
 * builds no reader, because Spark's broadcasts the whole Hadoop configuration for every scan.
 */
final class Listing {
  private final DeferredFormat format = new DeferredFormat();
  private final FileSourceScanExec scan;

  Listing(FileSourceScanExec original) {
    HadoopFsRelation relation = original.relation();
    scan =
        original.copy(
            relation.copy(
                relation.location(),
                relation.partitionSchema(),
                relation.dataSchema(),
                relation.bucketSpec(),
                format,
                relation.options(),
                relation.sparkSession()),
            original.stream(),
            original.output(),
            original.requiredSchema(),
            original.partitionFilters(),
            original.optionalBucketSet(),
            original.optionalNumCoalescedBuckets(),
            original.dataFilters(),
            original.tableIdentifier(),
            original.disableBucketedScan());
  }

  /** Spark's counts of files and partitions. */
  Map<String, SQLMetric> metrics() {
    return scan.driverMetrics();
  }

  /** Lists the files, which needs the values of the scan's subqueries. */
  ScanRdd splits() {
    FileScanRDD files = (FileScanRDD) scan.inputRDD();
    Configuration hadoop = Objects.requireNonNull(format.hadoop);
    SparkReader reader = Objects.requireNonNull(format.reader);
    ScanInput.Setup setup =
        new ScanInput.Setup(
            files,
            reader.hadoop(),
            Scala.outputTypes(scan),
            scan.relation().partitionSchema().size(),
            options(hadoop).toByteArray(),
            HadoopFiles.isPlainLocal(hadoop),
            refusal(hadoop));
    return new ScanRdd(setup);
  }

  private ScanOptions options(Configuration hadoop) {
    SQLConf sql = scan.relation().sparkSession().sessionState().conf();
    ParquetOptions parquet = new ParquetOptions(scan.relation().options(), sql);
    ScanOptions.Builder options =
        ScanOptions.newBuilder()
            .setCaseSensitive(sql.caseSensitiveAnalysis())
            .setMatchFieldIds(sql.parquetFieldIdReadEnabled())
            .setVectorized(format.supportBatch(scan.relation().sparkSession(), scan.schema()))
            .setAssumeGregorian(parquet.datetimeRebaseModeInRead().equals("CORRECTED"))
            .setAssumeGregorianInt96(parquet.int96RebaseModeInRead().equals("CORRECTED"))
            .setConvertInt96Zone(sql.isParquetINT96TimestampConversion())
            .setIgnoreCorruptFiles(parquet.ignoreCorruptFiles());
    // Users turn these off for files whose statistics are wrong.
    if (sql.parquetFilterPushDown()
        && hadoop.getBoolean(ParquetInputFormat.STATS_FILTERING_ENABLED, true)
        && hadoop.getBoolean(ParquetInputFormat.COLUMN_INDEX_FILTERING_ENABLED, true)) {
      options.setPredicate(ScanPredicates.of(scan, sql));
    }
    return options.build();
  }

  /** Why Spark must read every file, if it must. */
  private static @Nullable String refusal(Configuration hadoop) {
    if (hadoop.get("parquet.crypto.factory.class") != null) {
      return "Parquet encryption is configured";
    }
    if (hadoop.get("parquet.private.read.filter.predicate") != null) {
      return "the Hadoop configuration holds a Parquet filter";
    }
    return null;
  }

  /** Keeps what Spark passes to its format, for a reader that is built only if it is needed. */
  private static final class DeferredFormat extends ParquetFileFormat {
    private static final long serialVersionUID = 1;

    private transient @Nullable Configuration hadoop;
    private transient @Nullable SparkReader reader;

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
        SparkSession session,
        StructType dataSchema,
        StructType partitionSchema,
        StructType requiredSchema,
        Seq<Filter> filters,
        Map<String, String> options,
        Configuration hadoop) {
      this.hadoop = hadoop;
      reader = SparkReader.of(session, requiredSchema, partitionSchema, filters, options, hadoop);
      return reader;
    }
  }
}
