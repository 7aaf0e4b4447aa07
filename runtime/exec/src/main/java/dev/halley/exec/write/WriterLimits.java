package dev.halley.exec.write;

import dev.halley.annotations.SqlType;
import dev.halley.exec.WideRows;
import dev.halley.proto.FileEncoding;
import dev.halley.types.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.types.StructType;

/** The Parquet files that are left to Spark's writer, each with its reason. */
public final class WriterLimits {
  public static final String TYPES =
      "it writes a void, variant or user-defined column, or another type that Halley's writer lacks";
  public static final String CODEC =
      "Halley compresses Parquet only with snappy, zstd, gzip and lz4_raw";
  public static final String CODEC_ADVICE = "choose one of those as the compression";
  public static final String OPTIONS =
      "Parquet is set to use bloom filters, encryption, checksums, version 2 pages or another option that Halley's writer lacks";

  private static final List<String> OTHER_OPTIONS =
      List.of(
          "parquet.block.row.count.limit",
          "parquet.bloom.filter.",
          "parquet.column.statistics.",
          "parquet.columnindex.",
          "parquet.compression#",
          "parquet.crypto.",
          "parquet.enable.bytestreamsplit",
          "parquet.enable.dictionary#",
          "parquet.encryption.",
          "parquet.page.verify-checksum.",
          "parquet.page.write-checksum.",
          "parquet.statistics.",
          "zlib.compress.");
  private static final Set<String> FIRST_VERSION = Set.of("v1", "PARQUET_1_0");
  private static final Set<SqlType> UNWRITTEN =
      Set.of(SqlType.NULL, SqlType.CALENDAR_INTERVAL, SqlType.VARIANT, SqlType.USER_DEFINED);

  private WriterLimits() {}

  public static boolean lacksTypes(StructType columns) {
    return !Types.isCarried(columns)
        || columns.existsRecursively(type -> UNWRITTEN.contains(Types.token(type)));
  }

  /**
   * The pages of Hadoop's {@code lz4} must fit its reader's buffer, which a large value does not.
   */
  public static boolean lacksCodec(String codec) {
    return Arrays.stream(FileEncoding.Codec.values())
        .noneMatch(known -> known.name().equals(codec.toUpperCase(Locale.ROOT)));
  }

  public static boolean lacksOptions(Iterable<Map.Entry<String, String>> options) {
    return StreamSupport.stream(options.spliterator(), false)
        .anyMatch(
            option ->
                option.getKey().equals("parquet.writer.version")
                    ? !FIRST_VERSION.contains(option.getValue())
                    : OTHER_OPTIONS.stream().anyMatch(option.getKey()::startsWith));
  }

  public static boolean isTooWide(StructType columns) {
    return WideRows.crowdPages(columns, Long.MAX_VALUE);
  }
}
