package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.annotations.EvalMode;
import dev.halley.proto.Call;
import dev.halley.proto.Mode;
import dev.halley.proto.Node;
import dev.halley.serde.regex.PortableRegex;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Builds expressions for {@code convert}. No builder can fail.
 *
 * <p>The call that {@code convert} returns has the type of the Catalyst node. A call inside it has
 * the type that its kernel's row gives.
 */
@Builds
public final class Exprs {
  private Exprs() {}

  public static Expr call(String kernel, Expr... arguments) {
    return call(kernel, EvalMode.LEGACY, List.of(arguments));
  }

  public static Expr call(String kernel, List<Expr> arguments) {
    return call(kernel, EvalMode.LEGACY, arguments);
  }

  public static Expr call(String kernel, EvalMode mode, Expr... arguments) {
    return call(kernel, mode, List.of(arguments));
  }

  public static Expr call(String kernel, EvalMode mode, List<Expr> arguments) {
    Call.Builder call = Call.newBuilder().setKernel(kernel).setMode(Mode.valueOf(mode.name()));
    return new Expr(Node.newBuilder().setCall(call), arguments);
  }

  public static Expr literal(Constant constant) {
    return new Expr(Node.newBuilder().setType(constant.type).setLiteral(constant.value), List.of());
  }

  public static Expr literal(boolean value) {
    return literal(Constant.known(value, DataTypes.BooleanType));
  }

  public static Expr literal(int value) {
    return literal(Constant.known(value, DataTypes.IntegerType));
  }

  public static Expr literal(long value) {
    return literal(Constant.known(value, DataTypes.LongType));
  }

  public static Expr literal(double value) {
    return literal(Constant.known(value, DataTypes.DoubleType));
  }

  public static Expr literal(String value) {
    return literal(Constant.known(UTF8String.fromString(value), DataTypes.StringType));
  }

  public static Expr literal(byte[] value) {
    return literal(Constant.known(value, DataTypes.BinaryType));
  }

  public static Expr literal(ZoneId zone) {
    return literal(Encodings.zone(zone));
  }

  public static Expr literal(String[] texts) {
    return literal(Encodings.texts(texts));
  }

  public static Expr literal(double[] doubles) {
    return literal(Encodings.doubles(doubles));
  }

  public static Expr literal(PortableRegex regex) {
    return literal(regex.rust());
  }
}
