package dev.halley.serdes.iceberg;

import dev.halley.version.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.BaseScanTaskGroup;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ScanTask;
import org.apache.iceberg.ScanTaskGroup;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.common.DynConstructors;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.spark.source.IcebergSource;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.Scan;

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
      return DynConstructors.builder(PartitionReader.class)
          .loader(IcebergSource.class.getClassLoader())
          .hiddenImpl(PACKAGE + "RowDataReader", types.toArray(Class<?>[]::new))
          .<PartitionReader<InternalRow>>build()
          .newInstance(arguments.toArray());
    }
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
