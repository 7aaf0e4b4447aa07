package dev.halley.exec.cache;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values of a column that lie within its bounds so far. Spark's statistics would make
 * objects for each string and decimal, and need only the others.
 */
abstract class Screen {
  int count;
  long bytes;

  static @Nullable Screen of(DataType type) {
    if (type instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS()) {
      return new Decimals(decimal);
    }
    return type.equals(DataTypes.StringType) ? new Strings() : null;
  }

  /** Whether the value, which is not null, has been counted here. */
  abstract boolean takes(ColumnVector column, int row);

  private static final class Decimals extends Screen {
    private final DecimalType type;
    private long least = Long.MAX_VALUE;
    private long most = Long.MIN_VALUE;

    Decimals(DecimalType type) {
      this.type = type;
    }

    @Override
    boolean takes(ColumnVector column, int row) {
      long value = column.getDecimal(row, type.precision(), type.scale()).toUnscaledLong();
      if (value < least || value > most) {
        least = Math.min(least, value);
        most = Math.max(most, value);
        return false;
      }
      count++;
      bytes += Long.BYTES;
      return true;
    }
  }

  private static final class Strings extends Screen {
    private @Nullable UTF8String least;
    private @Nullable UTF8String most;

    @Override
    boolean takes(ColumnVector column, int row) {
      UTF8String value = column.getUTF8String(row);
      boolean isLeast = least == null || value.binaryCompare(least) < 0;
      boolean isMost = most == null || value.binaryCompare(most) > 0;
      if (isLeast || isMost) {
        // Read again, so that the JIT need not make an object of the first.
        UTF8String bound = column.getUTF8String(row).copy();
        least = isLeast ? bound : least;
        most = isMost ? bound : most;
        return false;
      }
      count++;
      bytes += Integer.BYTES + value.numBytes();
      return true;
    }
  }
}
