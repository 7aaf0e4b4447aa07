package dev.halley.serdes.iceberg;

import dev.halley.version.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.BaseScanTaskGroup;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ScanTask;
import org.apache.iceberg.ScanTaskGroup;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.common.DynConstructors;
import org.apache.iceberg.common.DynFields;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.spark.source.IcebergSource;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** The parts of Iceberg's connector that are not public. */
final class Hidden {
  private static final String PACKAGE = IcebergSource.class.getPackageName() + ".";
  private static final String PARTITION = "SparkInputPartition";
  private static final boolean IS_FOR_4_0 = !SparkVersion.V4_1.isReached();
  private static final String PROJECTION = IS_FOR_4_0 ? "expectedSchema" : "projection";

  private Hidden() {}

  static Table table(Scan scan) {
    return call("SparkScan", "table", scan);
  }

  static Schema projection(Scan scan) {
    return call("SparkScan", PROJECTION, scan);
  }

  static List<ScanTaskGroup<ScanTask>> taskGroups(Scan scan) {
    return call("SparkScan", "taskGroups", scan);
  }

  /** Halley reads a file's metrics with the Parquet library that only the runtime jar has. */
  static boolean isDataWrite(Object write) {
    return Stream.<Class<?>>iterate(write.getClass(), Objects::nonNull, Class::getSuperclass)
            .anyMatch(type -> type.getName().equals(PACKAGE + "SparkWrite"))
        && IcebergSource.class.getResource(
                "/org/apache/iceberg/shaded/org/apache/parquet/Version.class")
            != null;
  }

  /** A field of a {@code SparkWrite}, or of the factory that it ships to its tasks. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  static <T> T field(Object write, String name) {
    return DynFields.builder()
        .loader(IcebergSource.class.getClassLoader())
        .hiddenImpl(
            PACKAGE + (write instanceof Write ? "SparkWrite" : "SparkWrite$WriterFactory"), name)
        .<T>build()
        .get(write);
  }

  /** Shows rows as Iceberg's records, one at a time. */
  static Function<InternalRow, StructLike> records(StructType columns, Schema schema) {
    Object wrapper =
        create(
            "InternalRowWrapper",
            List.of(StructType.class, Types.StructType.class),
            List.of(columns, schema.asStruct()));
    DynMethods.BoundMethod wrap =
        DynMethods.builder("wrap").hiddenImpl(wrapper.getClass(), InternalRow.class).build(wrapper);
    return wrap::invoke;
  }

  /** What a task answers. It also sets the task's output metrics. */
  static WriterCommitMessage taskCommit(DataFile[] files) {
    WriterCommitMessage commit =
        create("SparkWrite$TaskCommit", List.of(DataFile[].class), List.of((Object) files));
    call("SparkWrite$TaskCommit", "reportOutputMetrics", commit);
    return commit;
  }

  /** What one of the scan's partitions holds, on an executor. */
  record Partition(
      InputPartition input,
      Table table,
      FileIO io,
      ScanTaskGroup<FileScanTask> group,
      Schema projection,
      boolean isCaseSensitive,
      boolean cachesDeletes) {
    static Partition of(InputPartition partition) {
      return new Partition(
          partition,
          call(PARTITION, "table", partition),
          call(PARTITION, "io", partition),
          call(PARTITION, "taskGroup", partition),
          call(PARTITION, PROJECTION, partition),
          call(PARTITION, "isCaseSensitive", partition),
          call(PARTITION, "cacheDeleteFilesOnExecutors", partition));
    }

    /** Iceberg's reader. Its rows start with these columns. */
    PartitionReader<InternalRow> reader(FileScanTask task, Schema columns) {
      List<Object> arguments =
          new ArrayList<>(
              List.of(
                  table,
                  io,
                  new BaseScanTaskGroup<>(List.of(task)),
                  columns,
                  isCaseSensitive,
                  cachesDeletes));
      List<Class<?>> types =
          new ArrayList<>(
              List.of(
                  Table.class,
                  FileIO.class,
                  ScanTaskGroup.class,
                  Schema.class,
                  boolean.class,
                  boolean.class));
      if (IS_FOR_4_0) {
        arguments.add(
            3, SnapshotUtil.schemaFor(table, Hidden.<String>call(PARTITION, "branch", input)));
        types.add(3, Schema.class);
      }
      return create("RowDataReader", types, arguments);
    }
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T create(String type, List<Class<?>> parameters, List<Object> arguments) {
    return DynConstructors.builder()
        .loader(IcebergSource.class.getClassLoader())
        .hiddenImpl(PACKAGE + type, parameters.toArray(Class<?>[]::new))
        .<T>build()
        .newInstance(arguments.toArray());
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T call(String type, String method, Object target) {
    return DynMethods.builder(method)
        .loader(IcebergSource.class.getClassLoader())
        .hiddenImpl(PACKAGE + type)
        .build()
        .invoke(target);
  }
}
