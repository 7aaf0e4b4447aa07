package dev.halley.types;

import dev.halley.annotations.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Relates Spark's types to the tokens that declarations use. */
public final class Types {
  /** How deeply containers may nest. It keeps types and values inside protobuf's depth limit. */
  public static final int MAX_NESTING = 40;

  private static final Set<SqlType> CARRIED = SqlType.expand(List.of(SqlType.CARRIED));

  private static final String PACKAGE = "org.apache.spark.sql.types.";

  /** By the name of the class, since Spark 4.0 lacks some. */
  private static final Map<String, SqlType> TOKENS =
      Map.ofEntries(
          Map.entry(PACKAGE + "NullType$", SqlType.NULL),
          Map.entry(PACKAGE + "BooleanType$", SqlType.BOOLEAN),
          Map.entry(PACKAGE + "ByteType$", SqlType.BYTE),
          Map.entry(PACKAGE + "ShortType$", SqlType.SHORT),
          Map.entry(PACKAGE + "IntegerType$", SqlType.INT),
          Map.entry(PACKAGE + "LongType$", SqlType.LONG),
          Map.entry(PACKAGE + "FloatType$", SqlType.FLOAT),
          Map.entry(PACKAGE + "DoubleType$", SqlType.DOUBLE),
          Map.entry(PACKAGE + "BinaryType$", SqlType.BINARY),
          Map.entry(PACKAGE + "DateType$", SqlType.DATE),
          Map.entry(PACKAGE + "TimestampType$", SqlType.TIMESTAMP),
          Map.entry(PACKAGE + "TimestampNTZType$", SqlType.TIMESTAMP_NTZ),
          Map.entry(PACKAGE + "CalendarIntervalType$", SqlType.CALENDAR_INTERVAL),
          Map.entry(PACKAGE + "VariantType$", SqlType.VARIANT),
          Map.entry(PACKAGE + "TimeType", SqlType.TIME),
          Map.entry(PACKAGE + "YearMonthIntervalType", SqlType.YEAR_MONTH_INTERVAL),
          Map.entry(PACKAGE + "DayTimeIntervalType", SqlType.DAY_TIME_INTERVAL),
          Map.entry(PACKAGE + "ArrayType", SqlType.ARRAY),
          Map.entry(PACKAGE + "MapType", SqlType.MAP),
          Map.entry(PACKAGE + "StructType", SqlType.STRUCT),
          Map.entry(PACKAGE + "GeometryType", SqlType.SPATIAL),
          Map.entry(PACKAGE + "GeographyType", SqlType.SPATIAL));

  private Types() {}

  /** The token of a type, leaving its members aside. */
  public static SqlType token(DataType type) {
    if (type instanceof StringType string) {
      return string.isUTF8BinaryCollation() ? SqlType.STRING : SqlType.COLLATED_STRING;
    }
    if (type instanceof DecimalType decimal) {
      // Only a legacy setting allows a negative scale, and no kernel expects one.
      return decimal.scale() < 0 ? SqlType.OBJECT : SqlType.DECIMAL;
    }
    if (type instanceof UserDefinedType<?>) {
      return SqlType.USER_DEFINED;
    }
    return TOKENS.getOrDefault(type.getClass().getName(), SqlType.OBJECT);
  }

  /**
   * An array's element, a map's key and value, a struct's fields, or what stores a user-defined
   * type.
   */
  public static List<DataType> members(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.elementType());
    }
    if (type instanceof MapType map) {
      return List.of(map.keyType(), map.valueType());
    }
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields()).map(StructField::dataType).toList();
    }
    return type instanceof UserDefinedType<?> userDefined
        ? List.of(userDefined.sqlType())
        : List.of();
  }

  /** Whether the engine can hold values of this type. */
  public static boolean isCarried(DataType type) {
    return isCarried(type, MAX_NESTING);
  }

  private static boolean isCarried(DataType type, int depth) {
    return depth >= 0
        && CARRIED.contains(token(type))
        && members(type).stream().allMatch(member -> isCarried(member, depth - 1));
  }
}
