package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Unscaled values: one long up to 18 digits, and beyond that two, the low one first. */
@Dispatches(SqlType.DECIMAL)
final class DecimalCodec implements Codec {
  private static final int WIDE = 2 * Long.BYTES;

  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new Vector((DecimalType) type, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer((DecimalType) type, arena, expectedRows);
  }

  private static boolean isWide(DecimalType type) {
    return type.precision() > Decimal.MAX_LONG_DIGITS();
  }

  private static final class Vector extends ArrowVector {
    private final DecimalType decimal;
    private final boolean wide;

    Vector(DecimalType type, ArrayLayout layout) {
      super(type, layout);
      decimal = type;
      wide = isWide(type);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
      return isNullAt(row) ? null : value(row);
    }

    /** Builds a value as {@code UnsafeRow} does, since Spark's arithmetic depends on the form. */
    @Override
    Decimal value(int row) {
      if (!wide) {
        return Decimal.createUnsafe(getLong(row), decimal.precision(), decimal.scale());
      }
      long low = Platform.getLong(null, values + (long) WIDE * row);
      long high = Platform.getLong(null, values + (long) WIDE * row + Long.BYTES);
      BigDecimal value =
          high == low >> 63
              ? BigDecimal.valueOf(low, decimal.scale())
              : new BigDecimal(
                  new BigInteger(ByteBuffer.allocate(WIDE).putLong(high).putLong(low).array()),
                  decimal.scale());
      return Decimal.apply(value, decimal.precision(), decimal.scale());
    }
  }

  private static final class Writer extends ColumnWriter {
    private final DecimalType decimal;
    private final boolean wide;
    private final Arena.Buffer values;

    Writer(DecimalType type, Arena arena, int expectedRows) {
      super(arena);
      decimal = type;
      wide = isWide(type);
      values = arena.allocate((long) (wide ? WIDE : Long.BYTES) * expectedRows);
    }

    /** A value that does not fit its type becomes null, as in Spark's row writer. */
    @Override
    void appendValue(Object value) {
      Decimal number = (Decimal) value;
      if (!number.changePrecision(decimal.precision(), decimal.scale())) {
        appendNull();
      } else if (wide) {
        BigInteger unscaled = number.toJavaBigDecimal().unscaledValue();
        long low = unscaled.longValue();
        put(low, unscaled.bitLength() < 64 ? low >> 63 : unscaled.shiftRight(64).longValue());
      } else {
        put(number.toUnscaledLong(), 0);
      }
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      if (!(source instanceof UnsafeRow row)) {
        append(source.getDecimal(ordinal, decimal.precision(), decimal.scale()));
      } else if (wide) {
        putBigEndian(row.getBinary(ordinal));
      } else {
        put(row.getLong(ordinal), 0);
      }
    }

    @Override
    void appendFiller() {
      put(0, 0);
    }

    @Override
    ArrayLayout finish() {
      return layout(List.of(), values.address());
    }

    private void putBigEndian(byte[] unscaled) {
      long low = unscaled[0] >> 7;
      long high = low;
      for (byte next : unscaled) {
        high = (high << 8) | (low >>> 56);
        low = (low << 8) | (next & 0xff);
      }
      put(low, high);
    }

    private void put(long low, long high) {
      Platform.putLong(null, values.claim(Long.BYTES), low);
      if (wide) {
        Platform.putLong(null, values.claim(Long.BYTES), high);
      }
      length++;
    }
  }
}
