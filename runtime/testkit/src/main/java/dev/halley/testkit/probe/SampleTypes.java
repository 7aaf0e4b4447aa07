package dev.halley.testkit.probe;

import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.PythonUserDefinedType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Concrete types that stand for tokens. */
final class SampleTypes {
  /** Every token that a column can have. */
  static final Set<SqlType> TOKENS = SqlType.expand(List.of(SqlType.CARRIED, SqlType.SPATIAL));

  static final Set<SqlType> CARRIED = SqlType.expand(List.of(SqlType.CARRIED));
  static final DataType WIDE_DECIMAL = DataTypes.createDecimalType(38, 10);

  private SampleTypes() {}

  static DataType of(SqlType token) {
    return switch (token) {
      case NULL -> DataTypes.NullType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case DECIMAL -> DataTypes.createDecimalType(10, 2);
      case COLLATED_STRING -> StringType.apply("UTF8_LCASE");
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIME -> DataType.fromJson("\"time(6)\"");
      case YEAR_MONTH_INTERVAL -> DataTypes.createYearMonthIntervalType();
      case DAY_TIME_INTERVAL -> DataTypes.createDayTimeIntervalType();
      case CALENDAR_INTERVAL -> DataTypes.CalendarIntervalType;
      case USER_DEFINED ->
          new PythonUserDefinedType(holding(SqlType.STRUCT, DataTypes.DoubleType), "Point", "");
      case SPATIAL -> DataType.fromDDL("geometry(0)");
      case ARRAY, MAP, STRUCT -> holding(token, DataTypes.IntegerType);
      case INT -> DataTypes.IntegerType;
      default -> DataType.fromJson('"' + token.spelling() + '"');
    };
  }

  /** An array of a type, a map to it, or a struct with two fields of it. */
  static DataType holding(SqlType container, DataType member) {
    return switch (container) {
      case ARRAY -> DataTypes.createArrayType(member);
      case MAP -> DataTypes.createMapType(DataTypes.StringType, member);
      default -> new StructType().add("a", member).add("b", member);
    };
  }

  /** A type for each token of a parameter, and for each token at each place in its containers. */
  static List<DataType> allOf(Parameter parameter) {
    List<DataType> types = new ArrayList<>();
    for (SqlType token : parameter.types()) {
      if (!token.isContainer()) {
        types.addAll(leaves(token, parameter));
        continue;
      }
      Set<SqlType> members = token == SqlType.STRUCT ? parameter.nested() : parameter.elements();
      inside(members, parameter.nested(), parameter)
          .forEach(member -> types.add(holding(token, member)));
      if (token == SqlType.MAP) {
        inside(parameter.keys(), parameter.keys(), parameter)
            .forEach(key -> types.add(DataTypes.createMapType(key, DataTypes.IntegerType)));
      }
    }
    return types;
  }

  /**
   * A container among the tokens holds collated strings if it may, as few kernels can take those.
   */
  private static List<DataType> inside(
      Set<SqlType> tokens, Set<SqlType> nested, Parameter parameter) {
    SqlType filling =
        nested.contains(SqlType.COLLATED_STRING) ? SqlType.COLLATED_STRING : SqlType.INT;
    List<DataType> types = new ArrayList<>();
    for (SqlType token : tokens) {
      types.addAll(
          token.isContainer() ? List.of(holding(token, of(filling))) : leaves(token, parameter));
    }
    return types;
  }

  private static List<DataType> leaves(SqlType token, Parameter parameter) {
    return token == SqlType.DECIMAL
        ? List.of(
            DataTypes.createDecimalType(Math.min(9, parameter.maxPrecision()), 1),
            DataTypes.createDecimalType(parameter.maxPrecision(), 1))
        : List.of(of(token));
  }
}
