package dev.halley.serdes.delta;

import org.apache.spark.sql.Dataset;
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
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Delta's transaction, which writes through an {@link EncodingFormat}. Constraints, statistics,
 * change data and the commit all stay Delta's.
 *
 * <p>A write takes its format from the table's log, which all sessions share. So from the end of
 * its planning until it has asked, the transaction shows it a stand-in for that log.
 */
final class EncodingTransaction extends OptimisticTransaction {
  /** OPTIMIZE writes on several threads in one transaction. */
  private static final ThreadLocal<DeltaLog> STAND_IN = new ThreadLocal<>();

  private final SparkPlan command;

  EncodingTransaction(OptimisticTransaction started, SparkPlan command) {
    super(started.deltaLog(), started.catalogTable(), started.snapshot());
    this.command = command;
  }

  @Override
  public Seq<FileAction> writeFiles(
      Dataset<?> rows, Option<DeltaOptions> options, boolean isOptimize, Seq<Constraint> checks) {
    try {
      return super.writeFiles(rows, options, isOptimize, checks);
    } finally {
      STAND_IN.remove();
    }
  }

  /** The first step of a write after its query has been planned. */
  @Override
  public SparkPlan convertEmptyToNullIfNeeded(
      SparkPlan query, Seq<Attribute> partitionColumns, Seq<Constraint> checks) {
    STAND_IN.set(new StandIn(super.deltaLog(), command));
    return super.convertEmptyToNullIfNeeded(query, partitionColumns, checks);
  }

  @Override
  public DeltaLog deltaLog() {
    DeltaLog standIn = STAND_IN.get();
    return standIn == null ? super.deltaLog() : standIn;
  }

  private static final class StandIn extends DeltaLog {
    private final DeltaLog log;
    private final SparkPlan command;

    StandIn(DeltaLog log, SparkPlan command) {
      super(
          log.logPath(),
          log.dataPath(),
          log.options(),
          log.allOptions(),
          log.clock(),
          Option.empty());
      this.log = log;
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
      STAND_IN.remove();
      return new EncodingFormat(log.fileFormat(protocol, metadata), command);
    }
  }
}
