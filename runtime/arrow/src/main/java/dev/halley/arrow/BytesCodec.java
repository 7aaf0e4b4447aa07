package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Arrow's {@code LargeBinary}. Strings use it too, because Spark's need not be valid UTF-8. */
@Dispatches({SqlType.STRING, SqlType.COLLATED_STRING, SqlType.BINARY})
final class BytesCodec implements Codec {
  private static final int EXPECTED_LENGTH = 16;

  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new Vector(type, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer(type instanceof StringType, arena, expectedRows);
  }

  private static final class Vector extends ArrowVector {
    private final long data;

    Vector(DataType type, ArrayLayout layout) {
      super(type, layout);
      data = layout.buffer(2);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
      return isNullAt(row) ? null : UTF8String.fromAddress(null, data + getLong(row), size(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
      return isNullAt(row) ? null : bytes(row);
    }

    @Override
    Object value(int row) {
      return type instanceof StringType ? UTF8String.fromBytes(bytes(row)) : bytes(row);
    }

    private byte[] bytes(int row) {
      byte[] bytes = new byte[size(row)];
      Platform.copyMemory(
          null, data + getLong(row), bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length);
      return bytes;
    }

    private int size(int row) {
      return Math.toIntExact(getLong(row + 1) - getLong(row));
    }
  }

  static class Writer extends ColumnWriter {
    private final boolean isString;
    private final Arena.Buffer offsets;
    private final Arena.Buffer data;
    private long end;

    Writer(boolean isString, Arena arena, int expectedRows) {
      super(arena);
      this.isString = isString;
      offsets = arena.allocate(Long.BYTES * (expectedRows + 1L));
      data = arena.allocate((long) EXPECTED_LENGTH * expectedRows);
      Platform.putLong(null, offsets.claim(Long.BYTES), 0);
    }

    @Override
    void appendValue(Object value) {
      UTF8String bytes = isString ? (UTF8String) value : UTF8String.fromBytes((byte[]) value);
      bytes.writeToMemory(null, data.claim(bytes.numBytes()));
      end += bytes.numBytes();
      appendFiller();
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      append(isString ? source.getUTF8String(ordinal) : source.getBinary(ordinal));
    }

    @Override
    void appendFiller() {
      Platform.putLong(null, offsets.claim(Long.BYTES), end);
      length++;
    }

    @Override
    ArrayLayout finish() {
      return layout(List.of(), offsets.address(), data.address());
    }
  }
}
