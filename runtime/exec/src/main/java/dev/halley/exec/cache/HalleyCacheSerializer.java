package dev.halley.exec.cache;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.engine.NativeLibrary;
import dev.halley.exec.BlockBatchRdd;
import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.exec.Scala;
import dev.halley.serde.Settings;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.StaticSQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.storage.StorageLevel;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Keeps a cached table as the engine's blocks. One that is made while Halley is off, or has a type
 * that the engine does not carry, gets Spark's own format. Either engine reads both.
 */
public final class HalleyCacheSerializer extends DefaultCachedBatchSerializer {
  private static final long serialVersionUID = 1;

  /** Spark keeps the first serializer of a JVM for all later applications in it. */
  public static boolean makesBlocks(Seq<Attribute> columns, SQLConf conf) {
    Settings settings = new Settings(conf);
    return settings.get(Settings.ENABLED)
        && !settings.get(Settings.EXPLAIN_ONLY)
        && conf.getConf(StaticSQLConf.SPARK_CACHE_SERIALIZER())
            .equals(HalleyCacheSerializer.class.getName())
        && columns.nonEmpty()
        && typesOf(columns).stream().allMatch(Types::isCarried)
        && NativeLibrary.problem().isEmpty();
  }

  @Override
  public boolean supportsColumnarInput(Seq<Attribute> columns) {
    return makesBlocks(columns, SQLConf.get());
  }

  @Override
  public RDD<CachedBatch> convertColumnarBatchToCachedBatch(
      RDD<ColumnarBatch> input, Seq<Attribute> columns, StorageLevel level, SQLConf conf) {
    List<DataType> types = typesOf(columns);
    int rows = conf.columnBatchSize();
    boolean compresses = conf.useCompression();
    return new FilledRdd(
        Scala.mapPartitions(
            input, CachedBatch.class, batches -> new CacheWriter(batches, types, rows, compresses)),
        true);
  }

  @Override
  public RDD<CachedBatch> convertInternalRowToCachedBatch(
      RDD<InternalRow> input, Seq<Attribute> columns, StorageLevel level, SQLConf conf) {
    if (!makesBlocks(columns, conf)) {
      return new FilledRdd(
          super.convertInternalRowToCachedBatch(input, columns, level, conf), false);
    }
    int batchSize = new Settings(conf).get(Settings.BATCH_SIZE);
    return convertColumnarBatchToCachedBatch(
        HalleyRowToArrowExec.ofRows(input, typesOf(columns), batchSize, null),
        columns,
        level,
        conf);
  }

  @Override
  public Option<Seq<String>> vectorTypes(Seq<Attribute> columns, SQLConf conf) {
    return Option.empty();
  }

  @Override
  public RDD<ColumnarBatch> convertCachedBatchToColumnarBatch(
      RDD<CachedBatch> input, Seq<Attribute> stored, Seq<Attribute> wanted, SQLConf conf) {
    return FilledRdd.holdsBlocks(input)
        ? read(input, stored, wanted, conf)
        : super.convertCachedBatchToColumnarBatch(input, stored, wanted, conf);
  }

  @Override
  public RDD<InternalRow> convertCachedBatchToInternalRow(
      RDD<CachedBatch> input, Seq<Attribute> stored, Seq<Attribute> wanted, SQLConf conf) {
    return FilledRdd.holdsBlocks(input)
        ? new CachedRowRdd(read(input, stored, wanted, conf), wanted)
        : super.convertCachedBatchToInternalRow(input, stored, wanted, conf);
  }

  private static BlockBatchRdd read(
      RDD<CachedBatch> input, Seq<Attribute> stored, Seq<Attribute> wanted, SQLConf conf) {
    List<?> ids = Scala.list(stored).stream().map(Attribute::exprId).toList();
    int[] columns =
        Scala.list(wanted).stream().mapToInt(each -> ids.indexOf(each.exprId())).toArray();
    int width = ids.size();
    RDD<InternalRow> blocks =
        Scala.mapPartitions(
            input,
            InternalRow.class,
            batches ->
                asJava(
                    asScala(batches)
                        .flatMap(batch -> CachedBlocks.read(batch, width, columns))
                        .map(BlockBatchRdd::row)));
    return new BlockBatchRdd(blocks, typesOf(wanted), conf);
  }

  private static List<DataType> typesOf(Seq<Attribute> columns) {
    return Scala.list(columns).stream().map(Attribute::dataType).toList();
  }
}
