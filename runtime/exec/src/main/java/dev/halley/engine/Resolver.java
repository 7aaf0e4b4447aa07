package dev.halley.engine;

import dev.halley.proto.Conversion;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import dev.halley.serde.internal.Wire;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;

/** Asks the engine, while a plan is being decided, whether it has rows for some calls. */
public final class Resolver {
  private Resolver() {}

  /** Why a task could not set the conversion up, if it could not. The text quotes no value. */
  public static Optional<String> misfit(Conversion conversion) {
    NativeLibrary.require();
    return Optional.ofNullable(Native.misfit(conversion.toByteArray()));
  }

  /** Whether a scalar kernel makes {@code result} of one column. Both types must be carried. */
  public static boolean takes(String kernel, DataType argument, DataType result) {
    Expr call = Wire.typed(Exprs.call(kernel, Wire.column(0, argument)), result);
    return misfit(Conversion.newBuilder().setExpression(call.flatten()).build()).isEmpty();
  }
}
