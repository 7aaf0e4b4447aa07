package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** A bitmap. A column of the null type is a boolean column of nulls. */
@Dispatches({SqlType.NULL, SqlType.BOOLEAN})
final class BooleanCodec implements Codec {
  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new ArrowVector(type, layout) {
      @Override
      Object value(int row) {
        return getBoolean(row);
      }
    };
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer(arena, expectedRows);
  }

  private static final class Writer extends ColumnWriter {
    private final BitSet falses;

    Writer(Arena arena, int expectedRows) {
      super(arena);
      falses = new BitSet(expectedRows);
    }

    @Override
    void appendValue(Object value) {
      appendBit((Boolean) value);
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      appendBit(source.getBoolean(ordinal));
    }

    @Override
    void appendFiller() {
      appendBit(false);
    }

    @Override
    ArrayLayout finish() {
      return layout(List.of(), arena.invertedBitmap(falses, length));
    }

    private void appendBit(boolean value) {
      if (!value) {
        falses.set(length);
      }
      length++;
    }
  }
}
