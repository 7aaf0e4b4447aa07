package dev.halley.serdes.iceberg;

import dev.halley.exec.Scala;
import dev.halley.exec.scan.Overlay;
import dev.halley.exec.scan.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Partitioning;
import org.apache.iceberg.Schema;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.NextIterator;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/** Makes a split of each of Iceberg's tasks in one partition. */
final class Tasks {
  private static final int POSITION = MetadataColumns.ROW_POSITION.fieldId();

  private final Hidden.Partition partition;
  private final List<NestedField> columns;
  private final StructType stored;
  private final Deletes deletes;
  private final Residual residual;

  Tasks(Hidden.Partition partition) {
    this.partition = partition;
    columns = partition.projection().columns();
    stored = DataTypes.createStructType(columns.stream().map(Tasks::stored).toList());
    deletes = new Deletes(partition);
    residual = new Residual(partition);
  }

  private static StructField stored(NestedField column) {
    return column.fieldId() == POSITION
        ? DataTypes.createStructField(
            ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME(), DataTypes.LongType, true)
        : Stored.field(column);
  }

  Iterator<Split> splits() {
    return Scala.seq(List.copyOf(partition.group().tasks())).iterator().map(this::split);
  }

  private Split split(FileScanTask task) {
    String location = task.file().location();
    return new Split(
        new Path(location).toUri(),
        task.start(),
        task.length(),
        new TableStorage(partition.io().newInputFile(task.file()), location),
        InternalRow.empty(),
        deletes.applyTo(Overlay.NONE.storedAs(stored, constants(task)), task),
        residual.readingOf(task),
        (firstRow, firstByte, context) ->
            CollectionConverters.asJava(new Rest(task, firstRow, context)));
  }

  /** The partition's own values and the metadata columns, by their positions. */
  private Map<Integer, @Nullable Object> constants(FileScanTask task) {
    boolean readsPartition =
        partition.projection().findField(MetadataColumns.PARTITION_COLUMN_ID) != null;
    Map<Integer, ?> byId =
        PartitionUtil.constantsMap(
            task,
            readsPartition ? Partitioning.partitionType(partition.table()) : null,
            SparkUtil::internalToSpark);
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      if (byId.containsKey(columns.get(i).fieldId())) {
        constants.put(i, byId.get(columns.get(i).fieldId()));
      }
    }
    return constants;
  }

  /** Iceberg's own rows, from a position in the file. */
  private final class Rest extends NextIterator<InternalRow> {
    private final PartitionReader<InternalRow> reader;
    private final long firstRow;
    private final int position;

    Rest(FileScanTask task, long firstRow, TaskContext context) {
      this.firstRow = firstRow;
      List<NestedField> read = new ArrayList<>(columns);
      if (firstRow > 0 && partition.projection().findField(POSITION) == null) {
        read.add(MetadataColumns.ROW_POSITION);
      }
      position = read.stream().map(NestedField::fieldId).toList().indexOf(POSITION);
      reader = partition.reader(task, new Schema(read));
      TaskCompletionListener close = ended -> closeIfNeeded();
      context.addTaskCompletionListener(close);
    }

    @Override
    public @Nullable InternalRow getNext() {
      try {
        while (reader.next()) {
          if (firstRow == 0 || reader.get().getLong(position) >= firstRow) {
            return reader.get();
          }
        }
      } catch (IOException e) {
        throw Scala.rethrow(e);
      }
      finished_$eq(true);
      return null;
    }

    @Override
    public void close() {
      IOUtils.closeStream(reader);
    }
  }
}
