package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Arrow's {@code Struct}. A calendar interval is a struct of months, days and microseconds. */
@Dispatches({SqlType.STRUCT, SqlType.CALENDAR_INTERVAL})
final class StructCodec implements Codec {
  private static final List<DataType> INTERVAL_FIELDS =
      List.of(DataTypes.IntegerType, DataTypes.IntegerType, DataTypes.LongType);

  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    return new Vector(type, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    return new Writer(type, arena, expectedRows);
  }

  private static List<DataType> fieldTypes(DataType type) {
    return type instanceof StructType ? Types.members(type) : INTERVAL_FIELDS;
  }

  private static final class Vector extends ArrowVector {
    private final ArrowVector[] fields;

    Vector(DataType type, ArrayLayout layout) {
      super(type, layout);
      fields = Codec.vectors(fieldTypes(type), layout);
    }

    @Override
    public ColumnVector getChild(int ordinal) {
      return fields[ordinal];
    }

    @Override
    Object value(int row) {
      if (!(type instanceof StructType)) {
        return getInterval(row);
      }
      Object[] items = new Object[fields.length];
      for (int i = 0; i < items.length; i++) {
        items[i] = fields[i].valueOrNull(row);
      }
      return new GenericInternalRow(items);
    }
  }

  private static final class Writer extends ColumnWriter {
    private final boolean isStruct;
    private final ColumnWriter[] fields;

    Writer(DataType type, Arena arena, int expectedRows) {
      super(arena);
      isStruct = type instanceof StructType;
      fields = Codec.writers(fieldTypes(type), arena, expectedRows);
    }

    @Override
    void appendValue(Object value) {
      if (value instanceof CalendarInterval interval) {
        fields[0].appendValue(interval.months);
        fields[1].appendValue(interval.days);
        fields[2].appendValue(interval.microseconds);
      } else {
        for (int i = 0; i < fields.length; i++) {
          fields[i].copy((InternalRow) value, i);
        }
      }
      length++;
    }

    @Override
    void copyValue(SpecializedGetters source, int ordinal) {
      append(isStruct ? source.getStruct(ordinal, fields.length) : source.getInterval(ordinal));
    }

    @Override
    void appendFiller() {
      for (ColumnWriter field : fields) {
        field.appendNull();
      }
      length++;
    }

    @Override
    ArrayLayout finish() {
      return layout(finishAll(fields));
    }
  }
}
