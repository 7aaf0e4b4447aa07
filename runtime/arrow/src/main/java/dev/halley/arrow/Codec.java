package dev.halley.arrow;

import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.types.DataType;

/** Reads and writes the Arrow layout of some of Spark's types. */
interface Codec {
  ArrowVector vector(DataType type, ArrayLayout layout);

  ColumnWriter writer(DataType type, Arena arena, int expectedRows);

  static Codec of(DataType type) {
    return switch (Types.token(type)) {
      case NULL, BOOLEAN -> new BooleanCodec();
      case BYTE -> PrimitiveCodec.BYTE;
      case SHORT -> PrimitiveCodec.SHORT;
      case INT, DATE, YEAR_MONTH_INTERVAL -> PrimitiveCodec.INT;
      case LONG, TIMESTAMP, TIMESTAMP_NTZ, TIME, DAY_TIME_INTERVAL -> PrimitiveCodec.LONG;
      case FLOAT -> PrimitiveCodec.FLOAT;
      case DOUBLE -> PrimitiveCodec.DOUBLE;
      case DECIMAL -> new DecimalCodec();
      case STRING, COLLATED_STRING, BINARY -> new BytesCodec();
      case ARRAY, MAP -> new ListCodec();
      case STRUCT, CALENDAR_INTERVAL -> new StructCodec();
      case VARIANT -> new VariantCodec();
      case USER_DEFINED -> new UserDefinedCodec();
      default -> throw new IllegalArgumentException(type.simpleString() + " has no Arrow layout");
    };
  }

  /** The vectors of the children of {@code parent}. */
  static ArrowVector[] vectors(List<DataType> types, ArrayLayout parent) {
    if (parent.children.size() != types.size()) {
      throw new IllegalArgumentException(
          "Expected " + types.size() + " Arrow columns, but got " + parent.children.size());
    }
    ArrowVector[] vectors = new ArrowVector[types.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = of(types.get(i)).vector(types.get(i), parent.children.get(i));
    }
    return vectors;
  }

  static ColumnWriter[] writers(List<DataType> types, Arena arena, int expectedRows) {
    ColumnWriter[] writers = new ColumnWriter[types.size()];
    for (int i = 0; i < writers.length; i++) {
      writers[i] = of(types.get(i)).writer(types.get(i), arena, expectedRows);
    }
    return writers;
  }
}
