package dev.halley.serdes.delta;

import dev.halley.annotations.SqlType;
import dev.halley.exec.Scala;
import dev.halley.exec.write.ParquetWriters;
import dev.halley.exec.write.WrittenFile;
import dev.halley.types.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.delta.stats.DeltaJobStatisticsTracker;
import org.apache.spark.sql.delta.stats.DeltaTaskStatisticsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Delta's statistics of each file. The least and greatest strings and decimals cost most to track
 * row by row, so those of the top columns come from the footer. Delta computes all the rest.
 */
final class FooterStatistics extends DeltaJobStatisticsTracker implements ParquetWriters.Listener {
  private static final long serialVersionUID = 1;

  /** Parquet stores and orders these exactly as Spark does. */
  private static final Set<SqlType> EXACT = Set.of(SqlType.STRING, SqlType.DECIMAL);

  private boolean hasFooters;
  private transient @Nullable WrittenFile latest;

  FooterStatistics(DeltaJobStatisticsTracker delta, Configuration hadoop) {
    super(hadoop, delta.path(), delta.dataCols(), delta.statsColExpr());
  }

  /** Until this is called, on the driver, it relies on no footers. */
  ParquetWriters.Listener listen() {
    hasFooters = true;
    return this;
  }

  @Override
  public void finished(WrittenFile file) {
    latest = file;
  }

  @Override
  public WriteTaskStatsTracker newTaskInstance() {
    if (!hasFooters) {
      return super.newTaskInstance();
    }
    List<Bound> bounds = new ArrayList<>();
    Expression rest = withoutBounds(prepareForEval(statsColExpr()), bounds);
    // It reads neither the table's path nor the settings.
    return new DeltaTaskStatisticsTracker(
        dataCols(), rest, new Path("/"), new Configuration(false)) {
      @Override
      public void closeFile(String path) {
        List<BlockMetaData> groups = takeRowGroups();
        bounds.forEach(bound -> bound.fill(groups));
        super.closeFile(path);
      }
    };
  }

  private List<BlockMetaData> takeRowGroups() {
    WrittenFile file = Objects.requireNonNull(latest, "the file was not finished");
    latest = null;
    try {
      return new ParquetMetadataConverter().fromParquetMetadata(file.footer()).getBlocks();
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
  }

  private static Expression withoutBounds(Expression node, List<Bound> bounds) {
    if (node instanceof AggregateExpression aggregate
        && aggregate.filter().isEmpty()
        && (aggregate.aggregateFunction() instanceof Min
            || aggregate.aggregateFunction() instanceof Max)
        && aggregate.aggregateFunction().children().head() instanceof Attribute column
        && EXACT.contains(Types.token(column.dataType()))) {
      Bound bound =
          new Bound(
              column, aggregate.aggregateFunction() instanceof Min, new GenericInternalRow(1));
      bounds.add(bound);
      return bound.reader();
    }
    return node.mapChildren(child -> withoutBounds(child, bounds));
  }

  /** One aggregate, whose value Delta's expression reads from {@code slot}. */
  private record Bound(Attribute column, boolean isLeast, GenericInternalRow slot) {
    /** A name of its own keeps Spark from taking two slots for one while both are empty. */
    Expression reader() {
      StructType type = new StructType().add(isLeast + column.name(), column.dataType());
      return new GetStructField(new Literal(slot, type), 0, Option.empty());
    }

    void fill(List<BlockMetaData> groups) {
      Statistics<?> all = null;
      for (BlockMetaData group : groups) {
        ColumnChunkMetaData chunk =
            group.getColumns().stream()
                .filter(each -> each.getPath().equals(ColumnPath.get(column.name())))
                .findFirst()
                .orElseThrow();
        if (all == null) {
          all = chunk.getStatistics().copy();
        } else {
          all.mergeStatistics(chunk.getStatistics());
        }
      }
      slot.update(
          0,
          all == null || !all.hasNonNullValue()
              ? null
              : valueOf(isLeast ? all.genericGetMin() : all.genericGetMax()));
    }

    private Object valueOf(Object stored) {
      if (!(column.dataType() instanceof DecimalType type)) {
        return UTF8String.fromBytes(((Binary) stored).getBytes());
      }
      BigInteger unscaled =
          stored instanceof Binary bytes
              ? new BigInteger(bytes.getBytes())
              : BigInteger.valueOf(((Number) stored).longValue());
      return Decimal.apply(new BigDecimal(unscaled, type.scale()), type.precision(), type.scale());
    }
  }
}
