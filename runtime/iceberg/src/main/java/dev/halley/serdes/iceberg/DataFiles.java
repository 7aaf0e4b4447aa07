package dev.halley.serdes.iceberg;

import dev.halley.exec.write.ParquetFile;
import dev.halley.exec.write.ParquetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.FileWriterFactory;
import org.apache.iceberg.io.OutputFile;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The data files of one task, which the engine encodes into the table's own storage. */
final class DataFiles implements FileWriterFactory<InternalRow> {
  private final PlannedWrite write;
  private final @Nullable SortOrder order;
  private final MetricsConfig modes;
  private final ParquetFiles files;
  private final List<String> created = new ArrayList<>();

  DataFiles(PlannedWrite write, @Nullable SortOrder order) {
    this.write = write;
    this.order = order;
    modes = MetricsConfig.forTable(write.table());
    try {
      files = new ParquetFiles(write.layout(), TaskContext.get());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataWriter<InternalRow> newDataWriter(
      EncryptedOutputFile file, PartitionSpec spec, StructLike partition) {
    OutputFile plain = file.encryptingOutputFile();
    created.add(plain.location());
    return new DataWriter<>(
        new Appender(files.create(plain.createOrOverwrite())),
        write.format(),
        plain.location(),
        spec,
        spec.isPartitioned() ? partition : null,
        file.keyMetadata(),
        order);
  }

  @Override
  public EqualityDeleteWriter<InternalRow> newEqualityDeleteWriter(
      EncryptedOutputFile file, PartitionSpec spec, StructLike partition) {
    throw new UnsupportedOperationException("Halley writes only data files");
  }

  @Override
  public PositionDeleteWriter<InternalRow> newPositionDeleteWriter(
      EncryptedOutputFile file, PartitionSpec spec, StructLike partition) {
    throw new UnsupportedOperationException("Halley writes only data files");
  }

  /** Removes every file, finished or not. */
  void delete() {
    files.abandon();
    CatalogUtil.deleteFiles(write.table().io(), created, "data", false);
  }

  private final class Appender implements FileAppender<InternalRow> {
    private final ParquetFile file;
    private @Nullable Recorded recorded;

    Appender(ParquetFile file) {
      this.file = file;
    }

    @Override
    public void add(InternalRow row) {
      try {
        file.write(row);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public long length() {
      return recorded == null ? file.length() : recorded.length();
    }

    @Override
    public Metrics metrics() {
      return Objects.requireNonNull(recorded).metrics();
    }

    @Override
    public List<Long> splitOffsets() {
      return Objects.requireNonNull(recorded).splitOffsets();
    }

    @Override
    public void close() throws IOException {
      recorded = Recorded.of(file.finish(), write.schema(), modes);
    }
  }
}
