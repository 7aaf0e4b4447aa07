package dev.halley.serdes.iceberg;

import dev.halley.exec.scan.Overlay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.spark.SparkExecutorCache;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;

/** Loads delete files with Iceberg's loader, through the executor's cache if that is on. */
final class Deletes extends BaseDeleteLoader {
  private final Hidden.Partition partition;

  Deletes(Hidden.Partition partition) {
    super(file -> partition.io().newInputFile(file));
    this.partition = partition;
  }

  /** The top-level column with this id. The table may have dropped it since. */
  static Optional<NestedField> column(Table table, Schema projection, int id) {
    return column(Stream.of(projection, table.schema()), id)
        .or(() -> column(table.schemas().values().stream(), id));
  }

  private static Optional<NestedField> column(Stream<Schema> schemas, int id) {
    return schemas.map(schema -> schema.asStruct().field(id)).filter(Objects::nonNull).findFirst();
  }

  Overlay applyTo(Overlay whole, FileScanTask task) {
    Overlay overlay = whole;
    List<DeleteFile> byPosition = files(task, FileContent.POSITION_DELETES).toList();
    if (!byPosition.isEmpty()) {
      LongStream.Builder positions = LongStream.builder();
      loadPositionDeletes(byPosition, task.file().location()).forEach(positions);
      overlay = overlay.withoutPositions(positions.build().toArray());
    }
    Map<Set<Integer>, List<DeleteFile>> byValue =
        files(task, FileContent.EQUALITY_DELETES)
            .collect(Collectors.groupingBy(file -> new TreeSet<>(file.equalityFieldIds())));
    for (var files : byValue.entrySet()) {
      overlay = withoutValues(overlay, files.getKey(), files.getValue());
    }
    return overlay;
  }

  private static Stream<DeleteFile> files(FileScanTask task, FileContent content) {
    return task.deletes().stream().filter(file -> file.content() == content);
  }

  private Overlay withoutValues(Overlay overlay, Set<Integer> ids, List<DeleteFile> files) {
    Schema key =
        new Schema(
            ids.stream()
                .map(id -> column(partition.table(), partition.projection(), id).orElseThrow())
                .toList());
    List<InternalRow> rows = new ArrayList<>();
    for (StructLike row : loadEqualityDeletes(files, key)) {
      rows.add((InternalRow) SparkUtil.internalToSpark(key.asStruct(), row));
    }
    // A file without the column may have its value from the partition.
    return overlay.withoutValues(
        DataTypes.createStructType(
            key.columns().stream().map(each -> Stored.field(each, false)).toList()),
        rows);
  }

  @Override
  protected boolean canCache(long bytes) {
    SparkExecutorCache cache = partition.cachesDeletes() ? SparkExecutorCache.getOrCreate() : null;
    return cache != null && bytes < cache.maxEntrySize();
  }

  @Override
  protected <V> V getOrLoad(String key, Supplier<V> load, long bytes) {
    return SparkExecutorCache.getOrCreate().getOrLoad(partition.table().name(), key, load, bytes);
  }
}
