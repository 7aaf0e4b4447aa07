package dev.halley.types;

import dev.halley.annotations.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.GeographyType;
import org.apache.spark.sql.types.GeometryType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Relates Spark's types to the tokens that declarations use. */
public final class Types {
  /** How deeply containers may nest. It keeps types and values inside protobuf's depth limit. */
  public static final int MAX_NESTING = 40;

  private static final Set<SqlType> CARRIED = SqlType.expand(List.of(SqlType.CARRIED));

  private static final Map<Class<?>, SqlType> TOKENS =
      Map.ofEntries(
          Map.entry(DataTypes.NullType.getClass(), SqlType.NULL),
          Map.entry(DataTypes.BooleanType.getClass(), SqlType.BOOLEAN),
          Map.entry(DataTypes.ByteType.getClass(), SqlType.BYTE),
          Map.entry(DataTypes.ShortType.getClass(), SqlType.SHORT),
          Map.entry(DataTypes.IntegerType.getClass(), SqlType.INT),
          Map.entry(DataTypes.LongType.getClass(), SqlType.LONG),
          Map.entry(DataTypes.FloatType.getClass(), SqlType.FLOAT),
          Map.entry(DataTypes.DoubleType.getClass(), SqlType.DOUBLE),
          Map.entry(DataTypes.BinaryType.getClass(), SqlType.BINARY),
          Map.entry(DataTypes.DateType.getClass(), SqlType.DATE),
          Map.entry(DataTypes.TimestampType.getClass(), SqlType.TIMESTAMP),
          Map.entry(DataTypes.TimestampNTZType.getClass(), SqlType.TIMESTAMP_NTZ),
          Map.entry(DataTypes.CalendarIntervalType.getClass(), SqlType.CALENDAR_INTERVAL),
          Map.entry(DataTypes.VariantType.getClass(), SqlType.VARIANT),
          Map.entry(TimeType.class, SqlType.TIME),
          Map.entry(YearMonthIntervalType.class, SqlType.YEAR_MONTH_INTERVAL),
          Map.entry(DayTimeIntervalType.class, SqlType.DAY_TIME_INTERVAL),
          Map.entry(ArrayType.class, SqlType.ARRAY),
          Map.entry(MapType.class, SqlType.MAP),
          Map.entry(StructType.class, SqlType.STRUCT),
          Map.entry(GeometryType.class, SqlType.SPATIAL),
          Map.entry(GeographyType.class, SqlType.SPATIAL));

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
    return TOKENS.getOrDefault(type.getClass(), SqlType.OBJECT);
  }

  /** An array's element, a map's key and value, or a struct's fields. */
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
    return List.of();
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
