package dev.halley.exec.scan;

import com.google.protobuf.ByteString;
import dev.halley.proto.ScanFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** The JVM's part in reading a split of CSV or JSON: its bytes, and its odd lines. */
final class TextSplit implements Split.Fallback, AutoCloseable {
  private static final int CHUNK_BYTES = 256 << 10;

  /** Spark knows more suffixes than Hadoop. */
  private static final Pattern COMPRESSED = Pattern.compile("(?i).*\\.(gzip|zstd?)");

  private final Task task;
  private final PartitionedFile file;
  private final Split.Fallback spark;
  private @Nullable LineParser parser;
  private @Nullable InputStream bytes;

  /** What the splits of one task share. */
  static final class Task {
    private final LineParser.Factory parsers;
    private final Configuration hadoop;
    private final CompressionCodecFactory codecs;
    private final SQLMetric oddLines;

    Task(SparkLines reader, SQLMetric oddLines) {
      parsers = reader.parsers();
      hadoop = reader.hadoop().configuration();
      codecs = new CompressionCodecFactory(hadoop);
      this.oddLines = oddLines;
    }
  }

  TextSplit(Task task, PartitionedFile file, Split.Fallback spark) {
    this.task = task;
    this.file = file;
    this.spark = spark;
  }

  @Override
  public Iterator<InternalRow> read(long firstRow, long firstByte, TaskContext context) {
    return spark.read(firstRow, firstByte, context);
  }

  /** Tells the engine where the bytes are. It fails wherever Spark's reader would not start. */
  void open(Optional<String> localPath, ScanFile.Builder wire) throws IOException {
    parser = task.parsers.of(file);
    Path path = file.toPath();
    CompressionCodec codec = task.codecs.getCodec(path);
    if (codec != null && !(codec instanceof SplittableCompressionCodec) && file.start() == 0) {
      bytes = CodecStreams.createInputStream(task.hadoop, path);
      wire.setStream(true);
    } else if (codec != null || COMPRESSED.matcher(path.getName()).matches()) {
      wire.setRefusal("a split may start inside its compressed data");
    } else if (localPath.isPresent()) {
      wire.setLocalPath(localPath.get());
    } else {
      FSDataInputStream stream = path.getFileSystem(task.hadoop).open(path);
      bytes = stream;
      stream.seek(file.start());
      wire.setStream(false);
    }
  }

  /** Empty at the end. */
  byte[] nextBytes() throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    int length = Objects.requireNonNull(bytes).readNBytes(chunk, 0, chunk.length);
    return length == chunk.length ? chunk : Arrays.copyOf(chunk, length);
  }

  /** The rows of the lines, each followed by its line's position. */
  Iterator<InternalRow> parse(List<ByteString> lines) {
    task.oddLines.add(lines.size());
    GenericInternalRow position = new GenericInternalRow(1);
    JoinedRow joined = new JoinedRow().withRight(position);
    return CollectionConverters.asJava(
        CollectionConverters.asScala(IntStream.range(0, lines.size()).iterator())
            .<InternalRow>flatMap(
                line -> {
                  position.update(0, line);
                  Text text = new Text(lines.get(line).toByteArray());
                  if (Objects.requireNonNull(parser).needsLineBefore(text)) {
                    // As after any error, Spark's reader then takes over.
                    throw new IllegalStateException("a line's values depend on the line before it");
                  }
                  return parser.parse(text).map(joined::withLeft);
                }));
  }

  @Override
  public void close() {
    IOUtils.closeStream(bytes);
    bytes = null;
  }
}
