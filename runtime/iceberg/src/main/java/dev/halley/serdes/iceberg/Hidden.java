package dev.halley.serdes.iceberg;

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
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.Scan;

/** The parts of Iceberg's connector that are not public. */
final class Hidden {
  private static final String PACKAGE = IcebergSource.class.getPackageName() + ".";

  private Hidden() {}

  static Table table(Scan scan) {
    return call("SparkScan", "table", scan);
  }

  static Schema projection(Scan scan) {
    return call("SparkScan", "projection", scan);
  }

  static List<ScanTaskGroup<ScanTask>> taskGroups(Scan scan) {
    return call("SparkScan", "taskGroups", scan);
  }

  /** What one of the scan's partitions holds, on an executor. */
  record Partition(
      Table table,
      FileIO io,
      ScanTaskGroup<FileScanTask> group,
      Schema projection,
      boolean isCaseSensitive,
      boolean cachesDeletes) {
    static Partition of(InputPartition partition) {
      String type = "SparkInputPartition";
      return new Partition(
          call(type, "table", partition),
          call(type, "io", partition),
          call(type, "taskGroup", partition),
          call(type, "projection", partition),
          call(type, "isCaseSensitive", partition),
          call(type, "cacheDeleteFilesOnExecutors", partition));
    }

    /** Iceberg's reader. Its rows start with these columns. */
    PartitionReader<InternalRow> reader(FileScanTask task, Schema columns) {
      return DynConstructors.builder(PartitionReader.class)
          .loader(IcebergSource.class.getClassLoader())
          .hiddenImpl(
              PACKAGE + "RowDataReader",
              Table.class,
              FileIO.class,
              ScanTaskGroup.class,
              Schema.class,
              boolean.class,
              boolean.class)
          .<PartitionReader<InternalRow>>build()
          .newInstance(
              table,
              io,
              new BaseScanTaskGroup<>(List.of(task)),
              columns,
              isCaseSensitive,
              cachesDeletes);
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
