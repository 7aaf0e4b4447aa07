package dev.halley.serde.internal;

import dev.halley.annotations.SqlType;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The casts that a serde declares, and those that a refusal suggests. */
final class Casts {
  private static final String KERNEL = "cast";

  private Casts() {}

  static Expr widen(Expr value, SqlType from, SqlType to) {
    DataType type = type(to, from);
    // An aggregate's later stage knows its arguments only by type.
    return value.node().hasAbsent()
        ? Wire.absent(type)
        : Wire.typed(Exprs.call(KERNEL, value), type);
  }

  /** The types that can stand in for one, closest first. */
  static List<SqlType> suggestedFor(SqlType type) {
    return switch (type) {
      case BYTE, SHORT -> List.of(SqlType.INT, SqlType.LONG, SqlType.DOUBLE);
      case INT -> List.of(SqlType.LONG, SqlType.DOUBLE);
      case LONG, FLOAT, DECIMAL -> List.of(SqlType.DOUBLE);
      case COLLATED_STRING -> List.of(SqlType.STRING);
      default -> List.of();
    };
  }

  /** The exact target of a cast. The processor allows no token that is missing here. */
  static DataType type(SqlType to, SqlType from) {
    return switch (to) {
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(from == SqlType.LONG ? 20 : 10, 0);
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      default -> throw new IllegalArgumentException("no lossless cast to " + to.spelling());
    };
  }
}
