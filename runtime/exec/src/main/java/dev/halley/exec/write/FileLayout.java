package dev.halley.exec.write;

import dev.halley.proto.FileEncoding;
import dev.halley.types.WireValues;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.DataType;

/**
 * What the files of one write have in common.
 *
 * @param columns the types of the rows, which {@code schema} stores in the same order
 * @param metadata the footer's keys and values
 * @param rebases how dates and timestamps are changed before they are stored
 */
public record FileLayout(
    List<DataType> columns,
    MessageType schema,
    Map<String, String> metadata,
    Map<DataType, LongUnaryOperator> rebases,
    CompressionCodecName codec,
    int zstdLevel,
    Sizes sizes) {
  public static final int ZSTD_LEVEL = 3;
  private static final int GZIP_LEVEL = 6;

  /** Where each part of a file ends. Zero {@code dictionaryBytes} turn dictionaries off. */
  public record Sizes(long rowGroupBytes, int pageBytes, int pageRows, int dictionaryBytes) {}

  FileEncoding encoding(Footers footers) throws IOException {
    FileEncoding.Builder encoding =
        FileEncoding.newBuilder()
            .setFooter(footers.forEngine())
            .setCodec(FileEncoding.Codec.valueOf(codec.name()))
            .setLevel(codec == CompressionCodecName.ZSTD ? zstdLevel : GZIP_LEVEL)
            .setPageBytes(sizes.pageBytes())
            .setPageRows(sizes.pageRows())
            .setDictionaryBytes(sizes.dictionaryBytes());
    columns.forEach(type -> encoding.addColumns(WireValues.type(type)));
    return encoding.build();
  }
}
