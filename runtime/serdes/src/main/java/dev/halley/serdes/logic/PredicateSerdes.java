package dev.halley.serdes.logic;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.COLLATED_STRING;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Constant;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import scala.jdk.javaapi.CollectionConverters;

/** Comparisons, boolean logic, null tests and {@code IN}. */
final class PredicateSerdes {
  private PredicateSerdes() {}

  @AcceptsTypes(value = ORDERED, arity = 2)
  @Unsupported(types = COLLATED_STRING, reason = "Halley compares strings only by their bytes")
  @CodegenDispatchFallback
  abstract static class Comparison extends ExpressionSerde<BinaryComparison> {}

  @Serde(of = EqualTo.class, kernel = Kernels.EQUAL)
  abstract static class Equal extends Comparison {}

  @Serde(of = EqualNullSafe.class, kernel = Kernels.EQUAL_NULL_SAFE)
  abstract static class NotDistinct extends Comparison {}

  @Serde(of = LessThan.class, kernel = Kernels.LESS)
  abstract static class Less extends Comparison {}

  @Serde(of = LessThanOrEqual.class, kernel = Kernels.LESS_OR_EQUAL)
  abstract static class LessOrEqual extends Comparison {}

  @Serde(of = GreaterThan.class, kernel = Kernels.GREATER)
  abstract static class Greater extends Comparison {}

  @Serde(of = GreaterThanOrEqual.class, kernel = Kernels.GREATER_OR_EQUAL)
  abstract static class GreaterOrEqual extends Comparison {}

  @Serde(of = And.class, kernel = Kernels.AND)
  @AcceptsTypes(value = BOOLEAN, arity = 2)
  @CodegenDispatchFallback
  abstract static class Conjunction extends ExpressionSerde<And> {}

  @Serde(of = Or.class, kernel = Kernels.OR)
  @AcceptsTypes(value = BOOLEAN, arity = 2)
  @CodegenDispatchFallback
  abstract static class Disjunction extends ExpressionSerde<Or> {}

  @Serde(of = Not.class, kernel = Kernels.NOT)
  @AcceptsTypes(BOOLEAN)
  @CodegenDispatchFallback
  abstract static class Negation extends ExpressionSerde<Not> {}

  @Serde(of = IsNull.class, kernel = Kernels.IS_NULL)
  @AcceptsTypes(CARRIED)
  @CodegenDispatchFallback
  abstract static class NullTest extends ExpressionSerde<IsNull> {}

  @Serde(of = IsNotNull.class, kernel = Kernels.IS_NOT_NULL)
  @AcceptsTypes(CARRIED)
  @CodegenDispatchFallback
  abstract static class NotNullTest extends ExpressionSerde<IsNotNull> {}

  /** What {@code dropna} filters by. */
  @Serde(of = AtLeastNNonNulls.class)
  @AcceptsTypes(varargs = @Arg(CARRIED))
  @Calls(
      kernel = Kernels.COUNT_PRESENT,
      args = {@Arg(CARRIED), @Arg(INT)},
      constants = INT)
  @Calls(
      kernel = Kernels.GREATER_OR_EQUAL,
      args = {@Arg(INT), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class EnoughValues extends ExpressionSerde<AtLeastNNonNulls> {
    @Extracts
    static int enough(AtLeastNNonNulls test) {
      return test.n();
    }

    Expr convert(List<Expr> values, int enough) {
      Expr count = Exprs.literal(0);
      for (Expr value : values) {
        count = Exprs.call(Kernels.COUNT_PRESENT, value, count, Exprs.literal(enough));
      }
      return Exprs.call(Kernels.GREATER_OR_EQUAL, count, Exprs.literal(enough));
    }
  }

  @Serde(of = IsNaN.class, kernel = Kernels.IS_NAN)
  @AcceptsTypes(FLOATING)
  @CodegenDispatchFallback
  abstract static class NanTest extends ExpressionSerde<IsNaN> {}

  @Serde(of = NormalizeNaNAndZero.class, kernel = Kernels.NORMALIZE_FLOAT)
  @AcceptsTypes(FLOATING)
  @CodegenDispatchFallback
  abstract static class NormalizeFloat extends ExpressionSerde<NormalizeNaNAndZero> {}

  @Serde(of = In.class, kernel = Kernels.IN_LIST)
  @AcceptsTypes(
      args = {@Arg(ORDERED), @Arg(sameAs = 0)},
      varargs = @Arg(sameAs = 0))
  @CodegenDispatchFallback
  abstract static class AmongList extends ExpressionSerde<In> {}

  @Serde(of = InSet.class, kernel = Kernels.IN_SET)
  @AcceptsTypes(ORDERED)
  @CodegenDispatchFallback
  abstract static class AmongSet extends ExpressionSerde<InSet> {
    /** A legacy setting decides whether null is in an empty list. */
    @Unsupported(reason = "the list is empty")
    static boolean isEmpty(InSet in) {
      return in.hset().isEmpty();
    }

    @Requires(reason = "Halley cannot hold values of the items' type")
    static Optional<Constant> items(InSet in) {
      Object[] items = CollectionConverters.asJava(in.hset()).toArray();
      return Constant.of(
          new GenericArrayData(items), DataTypes.createArrayType(in.child().dataType()));
    }
  }
}
