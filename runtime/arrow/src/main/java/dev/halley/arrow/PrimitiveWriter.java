package dev.halley.arrow;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.unsafe.Platform;

/** Writes numbers. Generated code calls the method for its type, and so boxes nothing. */
public final class PrimitiveWriter extends ColumnWriter {
  private final PrimitiveCodec codec;
  private final Arena.Buffer values;

  PrimitiveWriter(PrimitiveCodec codec, Arena arena, int expectedRows) {
    super(arena);
    this.codec = codec;
    values = arena.allocate((long) codec.width * expectedRows);
  }

  public void appendByte(byte value) {
    Platform.putByte(null, slot(Byte.BYTES), value);
  }

  public void appendShort(short value) {
    Platform.putShort(null, slot(Short.BYTES), value);
  }

  public void appendInt(int value) {
    Platform.putInt(null, slot(Integer.BYTES), value);
  }

  public void appendLong(long value) {
    Platform.putLong(null, slot(Long.BYTES), value);
  }

  public void appendFloat(float value) {
    Platform.putFloat(null, slot(Float.BYTES), value);
  }

  public void appendDouble(double value) {
    Platform.putDouble(null, slot(Double.BYTES), value);
  }

  @Override
  void appendValue(Object value) {
    Number number = (Number) value;
    switch (codec) {
      case BYTE -> appendByte(number.byteValue());
      case SHORT -> appendShort(number.shortValue());
      case INT -> appendInt(number.intValue());
      case LONG -> appendLong(number.longValue());
      case FLOAT -> appendFloat(number.floatValue());
      case DOUBLE -> appendDouble(number.doubleValue());
    }
  }

  @Override
  void copyValue(SpecializedGetters source, int ordinal) {
    switch (codec) {
      case BYTE -> appendByte(source.getByte(ordinal));
      case SHORT -> appendShort(source.getShort(ordinal));
      case INT -> appendInt(source.getInt(ordinal));
      case LONG -> appendLong(source.getLong(ordinal));
      case FLOAT -> appendFloat(source.getFloat(ordinal));
      case DOUBLE -> appendDouble(source.getDouble(ordinal));
    }
  }

  @Override
  void appendFiller() {
    appendValue(0);
  }

  @Override
  ArrayLayout finish() {
    return layout(List.of(), values.address());
  }

  private long slot(int width) {
    length++;
    return values.claim(width);
  }
}
