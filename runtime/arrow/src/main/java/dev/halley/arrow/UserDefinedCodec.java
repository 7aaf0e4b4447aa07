package dev.halley.arrow;

import dev.halley.annotations.Dispatches;
import dev.halley.annotations.SqlType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UserDefinedType;

/** Catalyst holds a user-defined type as a value of its {@code sqlType}, and so does Arrow. */
@Dispatches(SqlType.USER_DEFINED)
final class UserDefinedCodec implements Codec {
  @Override
  public ArrowVector vector(DataType type, ArrayLayout layout) {
    DataType stored = ((UserDefinedType<?>) type).sqlType();
    return Codec.of(stored).vector(stored, layout);
  }

  @Override
  public ColumnWriter writer(DataType type, Arena arena, int expectedRows) {
    DataType stored = ((UserDefinedType<?>) type).sqlType();
    return Codec.of(stored).writer(stored, arena, expectedRows);
  }
}
