package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Arrow's {@code List}. A map is a list of structs that hold a key and a value. */
@Dispatches({SqlType.ARRAY, SqlType.MAP})
final class ListCodec implements Codec {
  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new Vector(type, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer(type, arena, expectedRows);
  }

  private static final class Vector extends ArrowVector {
    /** An array's elements, or a map's keys and values. */
    private final ArrowVector[] members;

    Vector(DataType type, ArrayLayout layout) {
      super(type, layout);
      ArrayLayout parent = type instanceof MapType ? layout.children.get(0) : layout;
      members = Codec.vectors(Types.members(type), parent);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
      return isNullAt(row) ? null : new ColumnarArray(members[0], getInt(row), size(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
      return isNullAt(row) ? null : new ColumnarMap(members[0], members[1], getInt(row), size(row));
    }

    @Override
    Object value(int row) {
      ArrayData first = copyOf(members[0], row);
      return type instanceof MapType
          ? new ArrayBasedMapData(first, copyOf(members[1], row))
          : first;
    }

    private ArrayData copyOf(ArrowVector member, int row) {
      int start = getInt(row);
      Object[] items = new Object[size(row)];
      for (int i = 0; i < items.length; i++) {
        items[i] = member.valueOrNull(start + i);
      }
      return new GenericArrayData(items);
    }

    private int size(int row) {
      return getInt(row + 1) - getInt(row);
    }
  }

  private static final class Writer extends ColumnWriter {
    private final boolean isMap;
    private final Arena.Buffer offsets;
    private final ColumnWriter[] members;
    private int end;

    Writer(DataType type, Arena arena, int expectedRows) {
      super(arena);
      isMap = type instanceof MapType;
      offsets = arena.allocate(Integer.BYTES * (expectedRows + 1L));
      members = Codec.writers(Types.members(type), arena, expectedRows);
      Platform.putInt(null, offsets.claim(Integer.BYTES), 0);
    }

    @Override
    void appendValue(Object value) {
      ArrayData first = isMap ? ((MapData) value).keyArray() : (ArrayData) value;
      end = Math.addExact(end, first.numElements());
      copyAll(first, members[0]);
      if (isMap) {
        copyAll(((MapData) value).valueArray(), members[1]);
      }
      appendFiller();
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      append(isMap ? source.getMap(ordinal) : source.getArray(ordinal));
    }

    @Override
    void appendFiller() {
      Platform.putInt(null, offsets.claim(Integer.BYTES), end);
      length++;
    }

    @Override
    ArrayLayout finish() {
      List<ArrayLayout> children = finishAll(members);
      return layout(
          isMap ? List.of(new ArrayLayout(end, 0, children, 0L)) : children, offsets.address());
    }

    private static void copyAll(ArrayData items, ColumnWriter member) {
      int count = items.numElements();
      for (int i = 0; i < count; i++) {
        member.copy(items, i);
      }
    }
  }
}
