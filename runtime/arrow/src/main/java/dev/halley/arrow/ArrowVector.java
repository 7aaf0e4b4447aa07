package dev.halley.arrow;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A column that reads Arrow's buffers by address. The getters of primitives are final, so that the
 * JIT inlines them whatever mix of types it has seen. The memory belongs to the batch.
 */
abstract class ArrowVector extends ColumnVector {
  /** The address of the values, or of the offsets where values vary in length. */
  final long values;

  private final long validity;
  private final int nullCount;

  ArrowVector(DataType type, ArrayLayout layout) {
    super(type);
    nullCount = layout.nullCount;
    validity = nullCount == 0 ? 0 : layout.buffer(0);
    values = layout.buffer(1);
  }

  /** The value of a row that is not null, copied to the heap in Catalyst's form. */
  abstract Object value(int row);

  final @Nullable Object valueOrNull(int row) {
    return isNullAt(row) ? null : value(row);
  }

  @Override
  public final boolean hasNull() {
    return nullCount != 0;
  }

  @Override
  public final int numNulls() {
    return nullCount;
  }

  @Override
  public final boolean isNullAt(int row) {
    return validity != 0 && !bit(validity, row);
  }

  @Override
  public final boolean getBoolean(int row) {
    return bit(values, row);
  }

  @Override
  public final byte getByte(int row) {
    return Platform.getByte(null, values + row);
  }

  @Override
  public final short getShort(int row) {
    return Platform.getShort(null, values + (long) Short.BYTES * row);
  }

  @Override
  public final int getInt(int row) {
    return Platform.getInt(null, values + (long) Integer.BYTES * row);
  }

  @Override
  public final long getLong(int row) {
    return Platform.getLong(null, values + (long) Long.BYTES * row);
  }

  @Override
  public final float getFloat(int row) {
    return Platform.getFloat(null, values + (long) Float.BYTES * row);
  }

  @Override
  public final double getDouble(int row) {
    return Platform.getDouble(null, values + (long) Double.BYTES * row);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw wrongType();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw wrongType();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw wrongType();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw wrongType();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw wrongType();
  }

  @Override
  public final void close() {}

  private static boolean bit(long bitmap, int index) {
    return (Platform.getByte(null, bitmap + (index >>> 3)) & (1 << (index & 7))) != 0;
  }

  private UnsupportedOperationException wrongType() {
    return new UnsupportedOperationException("The column holds " + type.simpleString());
  }
}
