package dev.halley.serde;

import dev.halley.proto.SqlType;
import dev.halley.proto.Value;
import dev.halley.types.Types;
import dev.halley.types.WireValues;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A value of a type that the engine carries, which {@link Exprs#literal} therefore accepts. */
public final class Constant {
  final SqlType type;
  final Value value;

  private Constant(SqlType type, Value value) {
    this.type = type;
    this.value = value;
  }

  /**
   * For extractors.
   *
   * @param value in Catalyst's internal form
   * @return empty when the engine does not carry the type
   */
  public static Optional<Constant> of(@Nullable Object value, DataType type) {
    return Types.isCarried(type) ? Optional.of(known(value, type)) : Optional.empty();
  }

  static Constant known(@Nullable Object value, DataType type) {
    return new Constant(WireValues.type(type), WireValues.value(value, type));
  }
}
