package dev.halley.testkit.fuzz;

import static java.util.stream.Collectors.joining;

import dev.halley.types.Types;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Writes values as SQL that gives them back exactly, which {@code Literal.sql} does not. */
final class Literals {
  private Literals() {}

  static String sql(@Nullable Object value, DataType type) {
    if (value == null) {
      return cast("NULL", type);
    }
    return switch (Types.token(type)) {
      case STRING -> string((UTF8String) value);
      case COLLATED_STRING -> cast(string((UTF8String) value), type);
      case FLOAT, DOUBLE -> cast("'" + value + "'", type);
      case DECIMAL -> cast("'" + ((Decimal) value).toPlainString() + "'", type);
      case DATE -> "date_from_unix_date(" + value + ")";
      case TIMESTAMP -> "timestamp_micros(" + value + "L)";
      case TIME -> cast(new Literal(value, type).sql(), type);
      case CALENDAR_INTERVAL -> interval((CalendarInterval) value);
      case VARIANT -> "parse_json('" + value + "')";
      // SQL cannot name a user-defined type, so this is the value that stores it.
      case USER_DEFINED -> sql(value, Types.members(type).get(0));
      case ARRAY -> cast(array((ArrayData) value, Types.members(type).get(0)), type);
      case MAP -> cast(map((MapData) value, type), type);
      case STRUCT -> cast(struct((InternalRow) value, type), type);
      default -> new Literal(value, type).sql();
    };
  }

  private static String cast(String sql, DataType type) {
    return "CAST(" + sql + " AS " + type.sql().replace(" NOT NULL", "") + ")";
  }

  private static String string(UTF8String value) {
    String text = value.toString();
    // Spark would substitute a variable for "${".
    return value.isValid() && text.matches("[^\\p{C}\\p{Zl}\\p{Zp};]*") && !text.contains("${")
        ? "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
        : "CAST(X'" + HexFormat.of().formatHex(value.getBytes()) + "' AS STRING)";
  }

  private static String interval(CalendarInterval value) {
    String seconds = BigDecimal.valueOf(value.microseconds, 6).toPlainString();
    return "make_interval(0, %d, 0, %d, 0, 0, %s)".formatted(value.months, value.days, seconds);
  }

  private static String array(ArrayData array, DataType element) {
    return call("array", array.numElements(), i -> member(array, i, element));
  }

  private static String map(MapData map, DataType type) {
    return call(
        "map",
        2 * map.numElements(),
        i ->
            member(
                i % 2 == 0 ? map.keyArray() : map.valueArray(),
                i / 2,
                Types.members(type).get(i % 2)));
  }

  private static String struct(InternalRow row, DataType type) {
    return call("struct", row.numFields(), i -> member(row, i, Types.members(type).get(i)));
  }

  private static String member(SpecializedGetters container, int index, DataType type) {
    return sql(container.isNullAt(index) ? null : container.get(index, type), type);
  }

  private static String call(String function, int count, IntFunction<String> argument) {
    return IntStream.range(0, count).mapToObj(argument).collect(joining(", ", function + "(", ")"));
  }
}
