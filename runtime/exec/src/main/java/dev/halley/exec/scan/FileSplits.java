package dev.halley.exec.scan;

import dev.halley.annotations.Reads;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.TextBasedFileFormat;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/**
 * The source for a scan of Parquet, CSV or JSON files that Spark lists, prunes, buckets and splits.
 * It runs a copy of the scan whose format builds no reader, because Spark's broadcasts the whole
 * Hadoop configuration for every scan.
 */
public final class FileSplits implements SplitSource {
  /** Says how the table sees each file. It is shipped to the tasks. */
  public interface Overlays extends Serializable {
    Overlay of(PartitionedFile file) throws IOException;
  }

  private final Overlays overlays;
  private final DeferredFormat format;
  private final FileSourceScanExec scan;
  private final @Nullable SQLMetric oddLines;

  @Reads({
    "relation",
    "stream",
    "requiredSchema",
    "partitionFilters",
    "optionalBucketSet",
    "optionalNumCoalescedBuckets",
    "dataFilters",
    "disableBucketedScan"
  })
  public FileSplits(FileSourceScanExec original, Overlays overlays) {
    this.overlays = overlays;
    HadoopFsRelation relation = original.relation();
    format = new DeferredFormat(relation);
    oddLines =
        relation.fileFormat() instanceof TextBasedFileFormat
            ? SQLMetrics.createMetric(original.sparkContext(), "lines parsed by Spark")
            : null;
    HadoopFsRelation deferred =
        relation.copy(
            relation.location(),
            relation.partitionSchema(),
            relation.dataSchema(),
            relation.bucketSpec(),
            format,
            relation.options(),
            relation.sparkSession());
    scan =
        (FileSourceScanExec)
            PlanNodes.mapFields(
                original, field -> field instanceof HadoopFsRelation ? deferred : field);
  }

  /**
   * Translates the filters for Spark's reader, where a file {@linkplain Overlay#storedAs has other
   * names}. Without this, it skips no rows there.
   */
  public FileSplits storingFilters(UnaryOperator<Seq<Filter>> translation) {
    format.storedFilters = translation;
    return this;
  }

  /** The Hadoop setting that the scan's readers would get, found without copying them all. */
  public static @Nullable String hadoopSetting(FileSourceScanExec scan, String key) {
    SparkSession session = scan.relation().sparkSession();
    return OptionConverters.toJava(scan.relation().options().get(key))
        .orElseGet(
            () ->
                session
                    .sessionState()
                    .conf()
                    .getConfString(key, session.sparkContext().hadoopConfiguration().get(key)));
  }

  /** Spark's counts of files and partitions, and that of the lines which the engine left to it. */
  @Override
  public java.util.Map<String, SQLMetric> metrics() {
    java.util.Map<String, SQLMetric> metrics =
        new HashMap<>(CollectionConverters.asJava(scan.driverMetrics()));
    if (oddLines != null) {
      metrics.put("linesParsedBySpark", oddLines);
    }
    return metrics;
  }

  @Override
  public RDD<Split> splits() {
    FileScanRDD files = (FileScanRDD) scan.inputRDD();
    Configuration hadoop = Objects.requireNonNull(format.hadoop);
    HadoopFsRelation relation = scan.relation();
    FileSplitRdd.Text text =
        format.reader instanceof SparkLines lines
            ? new FileSplitRdd.Text(lines, Objects.requireNonNull(oddLines))
            : null;
    return new FileSplitRdd(
        files,
        relation.partitionSchema(),
        format.fileConstantMetadataExtractors(),
        text == null
            ? ((SparkReader) Objects.requireNonNull(format.reader)).hadoop()
            : text.reader().hadoop(),
        HadoopStorage.isPlainLocal(hadoop),
        text == null
            ? new ParquetReading(
                relation.sparkSession(),
                relation.options(),
                hadoop,
                scan.output(),
                scan.dataFilters())
            : ParquetReading.NONE,
        overlays,
        text);
  }

  /** Keeps what Spark passes to its format, for a reader that is built only if it is needed. */
  private static final class DeferredFormat extends ParquetFileFormat {
    private static final long serialVersionUID = 1;

    private final transient HadoopFsRelation relation;
    private final transient FileFormat own;
    private transient UnaryOperator<Seq<Filter>> storedFilters = filters -> Scala.seq(List.of());
    private transient @Nullable Configuration hadoop;
    private transient @Nullable Function1<PartitionedFile, Iterator<InternalRow>> reader;

    DeferredFormat(HadoopFsRelation relation) {
      this.relation = relation;
      own = relation.fileFormat();
    }

    /** Spark words the pushed filters by it. */
    @Override
    public String shortName() {
      return own instanceof DataSourceRegister named ? named.shortName() : super.shortName();
    }

    @Override
    public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
      return own.isSplitable(session, options, path);
    }

    @Override
    public Map<String, Function1<PartitionedFile, Object>> fileConstantMetadataExtractors() {
      return own.fileConstantMetadataExtractors();
    }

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
      if (own instanceof TextBasedFileFormat) {
        reader =
            new SparkLines(
                HadoopSettings.of(session.sparkContext(), hadoop),
                own instanceof CSVFileFormat
                    ? LineParser.csv(dataSchema, requiredSchema, filters, TextOptions.csv(relation))
                    : LineParser.json(requiredSchema, filters, TextOptions.json(relation)));
        return reader;
      }
      reader =
          SparkReader.of(
              session,
              requiredSchema,
              partitionSchema,
              filters,
              storedFilters.apply(filters),
              options,
              hadoop);
      return reader;
    }
  }
}
