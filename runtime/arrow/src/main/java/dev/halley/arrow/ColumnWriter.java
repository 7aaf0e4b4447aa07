package dev.halley.arrow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.jspecify.annotations.Nullable;

/** Appends values to one Arrow column. It is public for the dispatcher's generated code. */
public abstract class ColumnWriter {
  final Arena arena;
  int length;
  private final BitSet nulls = new BitSet();

  ColumnWriter(Arena arena) {
    this.arena = arena;
  }

  /** Appends a value in Catalyst's form. */
  public final void append(@Nullable Object value) {
    if (value == null) {
      appendNull();
    } else {
      appendValue(value);
    }
  }

  public final void appendNull() {
    nulls.set(length);
    appendFiller();
  }

  final void copy(SpecializedGetters source, int ordinal) {
    if (source.isNullAt(ordinal)) {
      appendNull();
    } else {
      copyValue(source, ordinal);
    }
  }

  abstract void appendValue(Object value);

  abstract void copyValue(SpecializedGetters source, int ordinal);

  /** Appends what a null's slot holds. */
  abstract void appendFiller();

  abstract ArrayLayout finish();

  /** Describes the column, given the addresses of the buffers that follow its validity bitmap. */
  final ArrayLayout layout(List<ArrayLayout> children, long... buffers) {
    long[] all = new long[buffers.length + 1];
    all[0] = nulls.isEmpty() ? 0 : arena.invertedBitmap(nulls, length);
    System.arraycopy(buffers, 0, all, 1, buffers.length);
    return new ArrayLayout(length, nulls.cardinality(), children, all);
  }

  static List<ArrayLayout> finishAll(ColumnWriter[] writers) {
    return Arrays.stream(writers).map(ColumnWriter::finish).toList();
  }
}
