package dev.halley.serdes.iceberg;

import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.ScanTask;
import org.apache.iceberg.ScanTaskGroup;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.TypeUtil;
import org.apache.spark.sql.connector.read.Scan;

/** What a scan that Iceberg has planned holds, and that would keep it on Spark. */
record Planned(Scan scan) {
  private static final Set<Integer> METADATA_COLUMNS =
      Set.of(
          MetadataColumns.FILE_PATH.fieldId(),
          MetadataColumns.ROW_POSITION.fieldId(),
          MetadataColumns.SPEC_ID.fieldId(),
          MetadataColumns.PARTITION_COLUMN_ID);

  /** Two values of these are equal when their bits are. */
  private static final Set<TypeID> EXACT =
      Set.of(
          TypeID.BOOLEAN,
          TypeID.INTEGER,
          TypeID.LONG,
          TypeID.DATE,
          TypeID.TIMESTAMP,
          TypeID.STRING,
          TypeID.FIXED,
          TypeID.BINARY,
          TypeID.DECIMAL);

  boolean readsMetadata() {
    return !tasks().allMatch(Planned::readsFile);
  }

  boolean hasOtherFormats() {
    return files().anyMatch(task -> task.file().format() != FileFormat.PARQUET);
  }

  boolean isEncrypted() {
    return files()
        .anyMatch(
            task ->
                task.file().keyMetadata() != null
                    || task.deletes().stream().anyMatch(file -> file.keyMetadata() != null));
  }

  boolean readsLineage() {
    return Hidden.projection(scan).columns().stream()
        .anyMatch(
            column ->
                MetadataColumns.isMetadataColumn(column.fieldId())
                    && !METADATA_COLUMNS.contains(column.fieldId()));
  }

  boolean hasOtherTypes() {
    return !TypeUtil.indexById(Hidden.projection(scan).asStruct()).values().stream()
        .allMatch(field -> isRead(field.type()));
  }

  static boolean isRead(Type type) {
    TypeID id = type.typeId();
    return type.isNestedType() || id == TypeID.FLOAT || id == TypeID.DOUBLE || EXACT.contains(id);
  }

  /** Iceberg takes such a field from the partition, and not from the file. */
  boolean hasNestedPartitions() {
    Schema columns = Hidden.projection(scan);
    return Hidden.table(scan).specs().values().stream()
        .flatMap(spec -> spec.identitySourceIds().stream())
        .anyMatch(id -> columns.findField(id) != null && columns.asStruct().field(id) == null);
  }

  boolean hasOtherDeletes() {
    Table table = Hidden.table(scan);
    Schema columns = Hidden.projection(scan);
    return files()
        .flatMap(task -> task.deletes().stream())
        .filter(file -> file.content() == FileContent.EQUALITY_DELETES)
        .flatMap(file -> file.equalityFieldIds().stream())
        .distinct()
        .anyMatch(
            id ->
                Deletes.column(table, columns, id)
                    .filter(column -> EXACT.contains(column.type().typeId()))
                    .isEmpty());
  }

  long bytes() {
    return Hidden.taskGroups(scan).stream().mapToLong(ScanTaskGroup::sizeBytes).sum();
  }

  private Stream<ScanTask> tasks() {
    return Hidden.taskGroups(scan).stream().flatMap(group -> group.tasks().stream());
  }

  private Stream<FileScanTask> files() {
    return tasks().filter(Planned::readsFile).map(ScanTask::asFileScanTask);
  }

  private static boolean readsFile(ScanTask task) {
    return task.isFileScanTask() && !task.isDataTask();
  }
}
