package dev.halley.exec.scan;

import dev.halley.engine.TaskInput;
import dev.halley.exec.Scala;
import dev.halley.proto.ScanFile;
import dev.halley.proto.ScanOptions;
import dev.halley.proto.ScanRequest;
import dev.halley.proto.Values;
import dev.halley.serde.WireValues;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.execution.datasources.FileFormat$;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Leads the engine through one task's files, and has Spark read those that it hands over. */
final class ScanInput implements TaskInput {
  private static final Logger LOG = LoggerFactory.getLogger(ScanInput.class);

  /**
   * What all tasks of a scan share.
   *
   * @param files Spark's scan, which reads with a {@link SparkReader}
   * @param options the bytes of a {@link ScanOptions}
   * @param plainLocal whether the engine may read {@code file:} paths from the disk itself
   * @param refusal why Spark must read every file
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Setup(
      FileScanRDD files,
      HadoopSettings hadoop,
      List<DataType> output,
      int partitionColumns,
      byte[] options,
      boolean plainLocal,
      @Nullable String refusal)
      implements Serializable {}

  private final Setup setup;
  private final int partition;
  private final Iterator<PartitionedFile> remaining;
  private final TaskContext context;
  private final HadoopFiles hadoop;
  private @Nullable PartitionedFile current;
  private @Nullable HandedOverFile fromSpark;

  ScanInput(Setup setup, FilePartition partition, TaskContext context) {
    this.setup = setup;
    this.partition = partition.index();
    this.remaining = Arrays.asList(partition.files()).iterator();
    this.context = context;
    this.hadoop = new HadoopFiles(setup.hadoop());
  }

  @Override
  public byte[] ask(byte[] question) throws IOException {
    ScanRequest request = ScanRequest.parseFrom(question);

    close();
    if (request.hasHandOver()) {
      handOver(Objects.requireNonNull(current), request.getHandOver());
    } else if (remaining.hasNext()) {
      current = remaining.next();
      announce(current);
      return describe(current).toByteArray();
    }
    return new byte[0];
  }

  @Override
  public void readAt(long position, ByteBuffer buffer) throws IOException {
    hadoop.read(position, buffer);
  }

  @Override
  public @Nullable ColumnarBatch nextBatch() {
    ColumnarBatch batch = Objects.requireNonNull(fromSpark).nextBatch();
    // Spark forgets the file once it has read the last row, which is before the batch is used.
    announce(Objects.requireNonNull(current));
    return batch;
  }

  @Override
  public void close() {
    InputFileBlockHolder.unset();
    hadoop.close();
    if (fromSpark != null) {
      fromSpark.close();
      fromSpark = null;
    }
  }

  /** For {@code input_file_name} and its siblings. */
  private static void announce(PartitionedFile file) {
    InputFileBlockHolder.set(file.urlEncodedPath(), file.start(), file.length());
  }

  private void handOver(PartitionedFile file, ScanRequest.HandOver request) {
    LOG.info(
        "Spark reads {} from row {}: {}",
        file.filePath(),
        request.getFirstRow(),
        request.getReason());
    PartitionedFile[] rest = {SparkReader.from(file, request.getFirstRow())};
    fromSpark = new HandedOverFile(setup, new FilePartition(partition, rest), context);
  }

  private ScanFile describe(PartitionedFile file) throws IOException {
    ScanFile.Builder wire =
        ScanFile.newBuilder()
            .setStart(file.start())
            .setLength(file.length())
            .setOptions(ScanOptions.parseFrom(setup.options()));
    URI uri = file.pathUri();
    if (setup.refusal() != null) {
      return wire.setRefusal(setup.refusal()).build();
    }
    if (!partitionValuesFit(file)) {
      return wire.setRefusal("a partition value does not fit its decimal type").build();
    }
    wire.setConstants(constants(file));
    if (setup.plainLocal() && "file".equals(uri.getScheme()) && uri.getAuthority() == null) {
      return wire.setLocalPath(uri.getPath()).build();
    }
    try {
      return wire.setHadoop(hadoop.open(file.toPath())).build();
    } catch (IOException | RuntimeException e) {
      // Spark's reader meets the same error, and knows whether the user wants it ignored.
      return wire.setRefusal(e.toString()).build();
    }
  }

  private List<DataType> partitionTypes() {
    int end = setup.output().size() - setup.files().metadataColumns().size();
    return setup.output().subList(end - setup.partitionColumns(), end);
  }

  /** Spark parses a folder's name as a decimal of any size, whatever the column's type. */
  private boolean partitionValuesFit(PartitionedFile file) {
    List<DataType> types = partitionTypes();
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) instanceof DecimalType type
          && file.partitionValues().get(i, type) instanceof Decimal value
          && (value.scale() != type.scale()
              || value.toJavaBigDecimal().precision() > type.precision())) {
        return false;
      }
    }
    return true;
  }

  private Values constants(PartitionedFile file) {
    List<AttributeReference> metadata = Scala.list(setup.files().metadataColumns());
    Values.Builder values = WireValues.row(file.partitionValues(), partitionTypes()).toBuilder();
    FileFormat$ formats = FileFormat$.MODULE$;
    for (AttributeReference column : metadata) {
      Object value =
          formats
              .getFileConstantMetadataColumnValue(
                  column.name(), file, formats.BASE_METADATA_EXTRACTORS())
              .value();
      values.addValues(WireValues.value(value, column.dataType()));
    }
    return values.build();
  }
}
