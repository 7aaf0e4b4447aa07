package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import org.apache.spark.sql.types.DataType;

/** The types that Spark holds in one of Java's numbers. */
@Dispatches({
  SqlType.INTEGRAL,
  SqlType.FLOATING,
  SqlType.DATE,
  SqlType.TIMESTAMP,
  SqlType.TIMESTAMP_NTZ,
  SqlType.TIME,
  SqlType.YEAR_MONTH_INTERVAL,
  SqlType.DAY_TIME_INTERVAL
})
enum PrimitiveCodec implements Codec {
  BYTE(Byte.BYTES),
  SHORT(Short.BYTES),
  INT(Integer.BYTES),
  LONG(Long.BYTES),
  FLOAT(Float.BYTES),
  DOUBLE(Double.BYTES);

  final int width;

  PrimitiveCodec(int width) {
    this.width = width;
  }

  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new ArrowVector(type, layout) {
      @Override
      Object value(int row) {
        return switch (PrimitiveCodec.this) {
          case BYTE -> getByte(row);
          case SHORT -> getShort(row);
          case INT -> getInt(row);
          case LONG -> getLong(row);
          case FLOAT -> getFloat(row);
          case DOUBLE -> getDouble(row);
        };
      }
    };
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new PrimitiveWriter(this, arena, expectedRows);
  }
}
