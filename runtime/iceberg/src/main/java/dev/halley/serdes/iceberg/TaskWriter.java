package dev.halley.serdes.iceberg;

import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.ClusteredDataWriter;
import org.apache.iceberg.io.DataWriteResult;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.PartitioningWriter;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/**
 * One task of a write. Iceberg's library finds each row's partition, and names and rolls the files.
 */
final class TaskWriter implements DataWriter<InternalRow> {
  private final DataFiles files;
  private final PartitioningWriter<InternalRow, DataWriteResult> partitions;
  private final PartitionSpec spec;
  private final PartitionKey key;
  private final Function<InternalRow, StructLike> records;

  TaskWriter(DataWriterFactory factory, int partition, long task) {
    Table table = Hidden.<Broadcast<Table>>field(factory, "tableBroadcast").value();
    PlannedWrite write = PlannedWrite.of(table, factory);
    files =
        new DataFiles(write, table.sortOrders().get(Hidden.<Integer>field(factory, "sortOrderId")));
    spec =
        Objects.requireNonNull(table.specs().get(Hidden.<Integer>field(factory, "outputSpecId")));
    key = new PartitionKey(spec, write.schema());
    records = Hidden.records(write.columns(), write.schema());
    // A batch is epoch zero of its query.
    OutputFileFactory names =
        OutputFileFactory.builderFor(table, partition, task)
            .format(write.format())
            .operationId(Hidden.<String>field(factory, "queryId") + "-0")
            .build();
    long fileBytes = Hidden.<Long>field(factory, "targetFileSize");
    partitions =
        spec.isPartitioned() && Hidden.<Boolean>field(factory, "useFanoutWriter")
            ? new FanoutDataWriter<>(files, names, table.io(), fileBytes)
            : new ClusteredDataWriter<>(files, names, table.io(), fileBytes);
  }

  @Override
  public void write(InternalRow row) {
    if (spec.isPartitioned()) {
      key.partition(records.apply(row));
    }
    partitions.write(row, spec, key);
  }

  @Override
  public WriterCommitMessage commit() throws IOException {
    partitions.close();
    return Hidden.taskCommit(partitions.result().dataFiles().toArray(DataFile[]::new));
  }

  @Override
  public void abort() {
    files.delete();
  }

  /** A commit or an abort has closed every file. */
  @Override
  public void close() {}
}
