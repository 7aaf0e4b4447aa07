package dev.halley.serdes.delta;

import dev.halley.exec.Scala;
import dev.halley.exec.write.HalleyLendRowsExec;
import dev.halley.exec.write.WriterLimits;
import dev.halley.types.Types;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.FileAction;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.Protocol;
import org.apache.spark.sql.delta.constraints.Constraint;
import org.apache.spark.sql.delta.files.TransactionalWrite$;
import org.apache.spark.sql.delta.stats.DeltaJobStatisticsTracker;
import org.apache.spark.sql.delta.stats.StatisticsCollection;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/**
 * Delta's transaction, which writes through an {@link EncodingFormat}. Constraints, change data and
 * the commit all stay Delta's.
 *
 * <p>A write takes its format from the table's log, which all sessions share. So from the end of
 * its planning until it has asked, the transaction shows it a stand-in for that log.
 */
final class EncodingTransaction extends OptimisticTransaction {
  /** OPTIMIZE writes on several threads in one transaction. */
  private static final ThreadLocal<Write> WRITE = new ThreadLocal<>();

  private final SparkPlan command;

  /** One call of {@link #writeFiles}. */
  private static final class Write {
    boolean shuffles;
    @Nullable FooterStatistics statistics;
    @Nullable DeltaLog standIn;
  }

  EncodingTransaction(OptimisticTransaction started, SparkPlan command) {
    super(started.deltaLog(), started.catalogTable(), started.snapshot());
    this.command = command;
  }

  @Override
  public Seq<FileAction> writeFiles(
      Dataset<?> rows, Option<DeltaOptions> options, boolean isOptimize, Seq<Constraint> checks) {
    Write write = new Write();
    write.shuffles =
        options.exists(each -> each.optimizeWrite().contains(true))
            || TransactionalWrite$.MODULE$.shouldOptimizeWrite(
                metadata(), rows.sparkSession().sessionState().conf());
    WRITE.set(write);
    try {
      return super.writeFiles(rows, options, isOptimize, checks);
    } finally {
      WRITE.remove();
    }
  }

  @Override
  public Tuple2<Option<DeltaJobStatisticsTracker>, Option<StatisticsCollection>>
      getOptionalStatsTrackerAndStatsCollection(
          Seq<Attribute> output, Path table, StructType partitionColumns, Dataset<Row> rows) {
    var delta =
        super.getOptionalStatsTrackerAndStatsCollection(output, table, partitionColumns, rows);
    Write write = WRITE.get();
    if (write == null || delta._1().isEmpty()) {
      return delta;
    }
    write.statistics = new FooterStatistics(delta._1().get(), deltaLog().newDeltaHadoopConf());
    return new Tuple2<>(Option.apply(write.statistics), delta._2());
  }

  /** The first step of a write after its query has been planned. */
  @Override
  public SparkPlan convertEmptyToNullIfNeeded(
      SparkPlan query, Seq<Attribute> partitionColumns, Seq<Constraint> checks) {
    SparkPlan rows = super.convertEmptyToNullIfNeeded(query, partitionColumns, checks);
    Write write = WRITE.get();
    if (write == null) {
      return rows;
    }
    write.standIn = new StandIn(super.deltaLog(), write, command);
    // Delta sorts by partition. In a view of nested values, some functions take a null for a zero.
    boolean checksViews =
        checks.nonEmpty()
            && Scala.outputTypes(rows).stream().anyMatch(type -> !Types.members(type).isEmpty());
    // Spark's own writer takes the types that Halley's lacks, and may copy a row, which a view of a
    // variant refuses.
    boolean lacksTypes = WriterLimits.lacksTypes(rows.schema());
    return write.shuffles || partitionColumns.nonEmpty() || checksViews || lacksTypes
        ? rows
        : new HalleyLendRowsExec(rows);
  }

  @Override
  public DeltaLog deltaLog() {
    Write write = WRITE.get();
    return write == null || write.standIn == null ? super.deltaLog() : write.standIn;
  }

  private static final class StandIn extends DeltaLog {
    private final DeltaLog log;
    private final Write write;
    private final SparkPlan command;

    StandIn(DeltaLog log, Write write, SparkPlan command) {
      super(
          log.logPath(),
          log.dataPath(),
          log.options(),
          log.allOptions(),
          log.clock(),
          Option.empty());
      this.log = log;
      this.write = write;
      this.command = command;
    }

    /** It reads nothing. */
    @Override
    public void createSnapshotAtInit(Option<CatalogTable> table) {}

    @Override
    public Snapshot unsafeVolatileSnapshot() {
      return log.unsafeVolatileSnapshot();
    }

    @Override
    public FileFormat fileFormat(Protocol protocol, Metadata metadata) {
      write.standIn = null;
      return new EncodingFormat(log.fileFormat(protocol, metadata), write.statistics, command);
    }
  }
}
