package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import dev.halley.version.SparkApi;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The splits in each of the partitions of Spark's file scan. */
final class FileSplitRdd extends RDD<Split> {
  private static final long serialVersionUID = 1;

  /** Spark's scan, whose reader gives the {@link Rest} of a split. */
  private final FileScanRDD files;

  private final StructType partitionColumns;
  private final Map<String, Function1<PartitionedFile, Object>> extractors;
  private final HadoopSettings hadoop;
  private final boolean plainLocal;
  private final ParquetReading reading;
  private final FileSplits.Overlays overlays;
  private final @Nullable Text text;

  /** What a scan of CSV or JSON adds. */
  record Text(SparkLines reader, SQLMetric oddLines) implements Serializable {}

  FileSplitRdd(
      FileScanRDD files,
      StructType partitionColumns,
      Map<String, Function1<PartitionedFile, Object>> extractors,
      HadoopSettings hadoop,
      boolean plainLocal,
      ParquetReading reading,
      FileSplits.Overlays overlays,
      @Nullable Text text) {
    super(files.context(), Scala.seq(List.<Dependency<?>>of()), Scala.tag(Split.class));
    this.files = files;
    this.partitionColumns = partitionColumns;
    this.extractors = extractors;
    this.hadoop = hadoop;
    this.plainLocal = plainLocal;
    this.reading = reading;
    this.overlays = overlays;
    this.text = text;
  }

  @Override
  public Partition[] getPartitions() {
    return files.getPartitions();
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return files.getPreferredLocations(partition);
  }

  @Override
  public Iterator<Split> compute(Partition partition, TaskContext context) {
    PartitionedFile[] listed = ((FilePartition) partition).files();
    HadoopStorage storage = new HadoopStorage(hadoop, plainLocal, listed);
    context.addTaskCompletionListener((TaskCompletionListener) ended -> storage.close());
    TextSplit.Task lines = text == null ? null : new TextSplit.Task(text.reader(), text.oddLines());
    return Scala.seq(List.of(listed))
        .iterator()
        .map(file -> split(file, partition.index(), storage, lines));
  }

  private Split split(
      PartitionedFile file, int partition, Storage storage, TextSplit.@Nullable Task lines) {
    Overlay overlay;
    try {
      overlay = overlays.of(file);
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
    Split.Fallback spark =
        (firstRow, firstByte, context) -> {
          PartitionedFile[] rest = {new Rest(firstRow, firstByte, overlay).mark(file)};
          return CollectionConverters.asJava(
              files.compute(new FilePartition(partition, rest), context));
        };
    return new Split(
        file.pathUri(),
        file.start(),
        file.length(),
        storage,
        constants(file),
        overlay,
        reading,
        lines == null ? spark : new TextSplit(lines, file, spark));
  }

  /** The partition values, and then the metadata columns. */
  private InternalRow constants(PartitionedFile file) {
    List<@Nullable Object> values =
        new ArrayList<>(Scala.list(file.partitionValues().toSeq(partitionColumns)));
    for (AttributeReference column : Scala.list(files.metadataColumns())) {
      values.add(SparkApi.running().fileConstant(column, file, extractors));
    }
    return new GenericInternalRow(values.toArray());
  }
}
