package dev.halley.testkit.fuzz;

import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.Parameter;
import dev.halley.types.Types;
import dev.halley.version.SparkVersion;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.PythonUserDefinedType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Draws a concrete type for a token of a declaration. */
final class TypeDraws {
  private static final int MAX_NESTING = 2;
  private static final List<SqlType> CONTAINERS =
      List.of(SqlType.ARRAY, SqlType.MAP, SqlType.STRUCT);
  private static final List<SqlType> STORED =
      SqlType.expand(List.of(SqlType.CARRIED)).stream()
          .filter(
              token ->
                  !token.isContainer()
                      && token != SqlType.NULL
                      && token != SqlType.CALENDAR_INTERVAL
                      && token != SqlType.VARIANT
                      && token != SqlType.USER_DEFINED)
          .sorted()
          .toList();

  private final Dice dice;

  TypeDraws(Dice dice) {
    this.dice = dice;
  }

  DataType of(SqlType token, Parameter parameter) {
    return of(token, parameter, 0);
  }

  /** The part of a container that a tied argument has the type of. */
  static DataType part(DataType whole, Parameter.Part part) {
    List<DataType> members = Types.members(whole);
    if (part == Parameter.Part.WHOLE || members.isEmpty()) {
      return whole;
    }
    return members.get(part == Parameter.Part.KEY ? 0 : members.size() - 1);
  }

  /** A type that Halley writes to Parquet. */
  DataType stored(int depth) {
    SqlType token =
        depth < MAX_NESTING && dice.oneIn(3) ? dice.pick(CONTAINERS) : dice.pick(STORED);
    return switch (token) {
      case DECIMAL -> decimal(DecimalType.MAX_PRECISION());
      case ARRAY -> DataTypes.createArrayType(stored(depth + 1));
      case MAP -> DataTypes.createMapType(stored(MAX_NESTING), stored(depth + 1));
      case STRUCT -> new StructType().add("a", stored(depth + 1)).add("b c", stored(depth + 1));
      default -> simple(token);
    };
  }

  private DataType of(SqlType token, Parameter parameter, int depth) {
    return switch (token) {
      case DECIMAL -> decimal(parameter.maxPrecision());
      case ARRAY -> DataTypes.createArrayType(member(parameter.elements(), parameter, depth));
      case MAP ->
          DataTypes.createMapType(key(parameter), member(parameter.elements(), parameter, depth));
      case STRUCT ->
          new StructType()
              .add("a", member(parameter.nested(), parameter, depth))
              .add("b", member(parameter.nested(), parameter, depth));
      default -> simple(token);
    };
  }

  private DataType simple(SqlType token) {
    return switch (token) {
      case NULL -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case STRING -> DataTypes.StringType;
      case COLLATED_STRING -> StringType.apply("UTF8_LCASE");
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
      case TIME ->
          SparkVersion.V4_1.isReached()
              ? DataType.fromJson("\"time(" + dice.pick(0, 3, 6, 6) + ")\"")
              : DataTypes.TimestampNTZType;
      case YEAR_MONTH_INTERVAL -> {
        byte end = (byte) dice.pick(0, 1, 1);
        yield DataTypes.createYearMonthIntervalType((byte) dice.nextInt(end + 1), end);
      }
      case DAY_TIME_INTERVAL -> {
        byte end = (byte) dice.pick(0, 1, 2, 3, 3, 3);
        yield DataTypes.createDayTimeIntervalType((byte) dice.nextInt(end + 1), end);
      }
      case CALENDAR_INTERVAL -> DataTypes.CalendarIntervalType;
      case VARIANT -> DataTypes.VariantType;
      case USER_DEFINED -> {
        // Spark takes two of these with one name for the same type.
        DataType stored = stored(1);
        yield new PythonUserDefinedType(stored, stored.json(), "");
      }
      default -> throw new IllegalArgumentException("The engine carries no " + token.spelling());
    };
  }

  private DataType member(Set<SqlType> direct, Parameter parameter, int depth) {
    List<SqlType> tokens =
        (depth == 0 ? direct : parameter.nested())
            .stream().filter(token -> depth < MAX_NESTING || !token.isContainer()).toList();
    return tokens.isEmpty() ? DataTypes.IntegerType : of(dice.pick(tokens), parameter, depth + 1);
  }

  private DataType key(Parameter parameter) {
    List<SqlType> tokens =
        parameter.keys().stream()
            .filter(
                token ->
                    !Set.of(
                            SqlType.NULL,
                            SqlType.MAP,
                            SqlType.COLLATED_STRING,
                            SqlType.VARIANT,
                            SqlType.USER_DEFINED)
                        .contains(token))
            .toList();
    return tokens.isEmpty() ? DataTypes.StringType : of(dice.pick(tokens), parameter, MAX_NESTING);
  }

  /** Favours the precisions at which Spark or the engine changes representation. */
  private DataType decimal(int maxPrecision) {
    long drawn = dice.oneIn(2) ? dice.pick(9, 10, 18, 19, 38, 38) : 1 + dice.nextInt(38);
    int precision = (int) Math.min(drawn, maxPrecision);
    long scale = dice.oneIn(2) ? dice.pick(0, 2, 6, precision) : dice.nextInt(precision + 1);
    return DataTypes.createDecimalType(precision, (int) Math.min(scale, precision));
  }
}
