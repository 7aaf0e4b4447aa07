package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import dev.halley.types.WireValues;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * Arrow's {@code LargeBinary}, with the bytes that an {@code UnsafeRow} holds for a variant: the
 * length of its value, that value, and its metadata.
 */
@Dispatches(SqlType.VARIANT)
final class VariantCodec implements Codec {
  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new Vector(type, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer(arena, expectedRows);
  }

  /** Spark reads a variant from two children, its value and its metadata. */
  private static final class Vector extends ArrowVector {
    private final Part[] parts;

    Vector(DataType type, ArrayLayout layout) {
      super(type, layout);
      parts = new Part[] {new Part(layout, true), new Part(layout, false)};
    }

    @Override
    public ColumnVector getChild(int ordinal) {
      return parts[ordinal];
    }

    @Override
    Object value(int row) {
      return getVariant(row);
    }
  }

  private static final class Part extends ArrowVector {
    private final long data;
    private final boolean isValue;

    Part(ArrayLayout layout, boolean isValue) {
      super(DataTypes.BinaryType, layout);
      data = layout.buffer(2);
      this.isValue = isValue;
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
      return (byte[]) valueOrNull(row);
    }

    @Override
    Object value(int row) {
      long value = data + getLong(row) + Integer.BYTES;
      long metadata = value + Platform.getInt(null, value - Integer.BYTES);
      long start = isValue ? value : metadata;
      long end = isValue ? metadata : data + getLong(row + 1);
      byte[] bytes = new byte[Math.toIntExact(end - start)];
      Platform.copyMemory(null, start, bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length);
      return bytes;
    }
  }

  private static final class Writer extends BytesCodec.Writer {
    Writer(Arena arena, int expectedRows) {
      super(false, arena, expectedRows);
    }

    @Override
    void appendValue(Object value) {
      super.appendValue(WireValues.bytesOf((VariantVal) value));
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      append(source.getVariant(ordinal));
    }
  }
}
