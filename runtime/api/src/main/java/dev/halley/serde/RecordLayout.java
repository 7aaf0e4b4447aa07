package dev.halley.serde;

import com.google.protobuf.ByteString;
import dev.halley.annotations.SqlType;
import dev.halley.proto.RecordFormat;
import dev.halley.types.Types;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** How the engine parses a plain record of CSV or JSON. For extractors. */
public final class RecordLayout {
  /** Less than Jackson's longest string. */
  private static final int MOST_BYTES = 16 << 20;

  private static final Set<SqlType> PARSED =
      Set.of(
          SqlType.BOOLEAN,
          SqlType.BYTE,
          SqlType.SHORT,
          SqlType.INT,
          SqlType.LONG,
          SqlType.FLOAT,
          SqlType.DOUBLE,
          SqlType.DECIMAL,
          SqlType.STRING,
          SqlType.COLLATED_STRING,
          SqlType.DATE,
          SqlType.TIMESTAMP,
          SqlType.TIMESTAMP_NTZ,
          SqlType.ARRAY,
          SqlType.MAP,
          SqlType.STRUCT);

  private final RecordFormat wire;

  private RecordLayout(RecordFormat.Builder wire) {
    this.wire = wire.build();
  }

  /** Whether the engine parses values of the type, and of all its members. */
  public static boolean parses(DataType type) {
    return Types.isCarried(type)
        && !type.existsRecursively(each -> !PARSED.contains(Types.token(each)));
  }

  /** Whether each field has a name of its own and no default, and every value may be null. */
  public static boolean hasPlainFields(DataType type) {
    return type.equals(type.asNullable())
        && !type.existsRecursively(
            each ->
                (each instanceof StructType struct
                        && (Arrays.stream(struct.fieldNames()).distinct().count() < struct.size()
                            || ResolveDefaultColumns.hasExistenceDefaultValues(struct)))
                    || (each instanceof MapType map && !(map.keyType() instanceof StringType)));
  }

  /**
   * For lines of CSV.
   *
   * @param stored all of the file's columns
   * @param read those to give
   */
  public static RecordLayout csv(StructType stored, StructType read, CSVOptions options) {
    RecordFormat.Csv.Builder csv =
        RecordFormat.Csv.newBuilder()
            .setDelimiter(options.delimiter().charAt(0))
            .setQuote(options.quote())
            .setEscape(options.escape())
            .setTrimsStart(options.ignoreLeadingWhiteSpaceInRead())
            .setTrimsEnd(options.ignoreTrailingWhiteSpaceInRead())
            .setOnlyAscii(!options.charset().equals("UTF-8"))
            .setNullText(ByteString.copyFromUtf8(options.nullValue()))
            .setEmptyText(ByteString.copyFromUtf8(options.emptyValueInRead()));
    Stream.of(options.nanValue(), options.positiveInf(), options.negativeInf())
        .forEach(word -> csv.addFloatWords(ByteString.copyFromUtf8(word)));
    if (options.isCommentSet()) {
      csv.setComment(options.comment());
    }
    for (StructField field : stored.fields()) {
      if (!field.name().equals(options.columnNameOfCorruptRecord())) {
        csv.addMembers((Integer) read.getFieldIndex(field.name()).<Object>getOrElse(() -> -1));
      }
    }
    // Spark's parser has faults where a line outgrows its buffer.
    int buffer = (Integer) options.inputBufferSize().<Object>getOrElse(() -> 1 << 20);
    int field = options.maxCharsPerColumn() < 0 ? MOST_BYTES : options.maxCharsPerColumn();
    return new RecordLayout(
        common(read, options.columnNameOfCorruptRecord(), options.zoneId(), patterns(options))
            .setMostBytes(Math.max(0, Math.min(buffer - 1, field)))
            .setCsv(csv));
  }

  /**
   * For records of JSON.
   *
   * @param keepsSource whether a string takes any other value as it was written
   */
  public static RecordLayout json(DataType type, JSONOptions options, boolean keepsSource) {
    return new RecordLayout(
        common(type, options.columnNameOfCorruptRecord(), options.zoneId(), patterns(options))
            .setMostBytes(MOST_BYTES)
            .setJson(RecordFormat.Json.newBuilder().setKeepsSource(keepsSource)));
  }

  /** Those of dates, timestamps, and timestamps without a zone. */
  public static List<Option<String>> patterns(CSVOptions options) {
    return List.of(
        options.dateFormatOption(),
        options.timestampFormatInRead(),
        options.timestampNTZFormatInRead());
  }

  public static List<Option<String>> patterns(JSONOptions options) {
    return List.of(
        options.dateFormatInRead(),
        options.timestampFormatInRead(),
        options.timestampNTZFormatInRead());
  }

  /**
   * The layout as a kernel's constant. Calls that Spark may answer differently get different ones.
   */
  public static byte[] ofCall(JsonToStructs call, JSONOptions options) {
    RecordFormat.Builder wire = json(call.dataType(), options, false).wire.toBuilder();
    return wire.setIdentity(call.dataType().json() + call.options()).build().toByteArray();
  }

  RecordFormat wire() {
    return wire;
  }

  private static RecordFormat.Builder common(
      DataType type, String corruptColumn, ZoneId zone, List<Option<String>> patterns) {
    RecordFormat.Builder wire =
        RecordFormat.newBuilder()
            .setNames(ScanColumns.members(type))
            .setZone(ByteString.copyFrom(Encodings.zone(zone)))
            .setDatePattern(patterns.get(0).getOrElse(() -> ""))
            .setTimestampPattern(patterns.get(1).getOrElse(() -> ""))
            .setTimestampNtzPattern(patterns.get(2).getOrElse(() -> ""));
    if (type instanceof StructType struct && struct.getFieldIndex(corruptColumn).isDefined()) {
      wire.setCorruptMember(struct.fieldIndex(corruptColumn));
    }
    return wire;
  }
}
