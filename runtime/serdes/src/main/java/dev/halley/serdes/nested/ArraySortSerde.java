package dev.halley.serdes.nested;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * {@code array_sort}, with a comparator that only compares its two elements and tests them for
 * null. Such a comparator has one result for each way in which two elements can relate, so trying
 * it on 0, 1 and null shows its whole order, however the optimizer has rewritten it.
 */
@Serde(of = ArraySort.class, kernel = Kernels.ARRAY_SORT)
@AcceptsTypes(value = ARRAY, nested = ORDERED)
@Ignores(field = "allowNullComparisonResult", reason = "a comparator that gives null is refused")
@CodegenDispatchFallback
abstract class ArraySortSerde extends ExpressionSerde<ArraySort> {
  @Arguments
  static List<Expression> arguments(ArraySort sort) {
    return List.of(sort.argument());
  }

  @Requires(reason = "its comparator does more than sort whole elements up or down")
  static Optional<Boolean> descending(ArraySort sort) {
    return comesFirst(sort, 1, 0);
  }

  @Requires(reason = "its comparator does not put nulls first or last")
  static Optional<Boolean> nullsFirst(ArraySort sort) {
    return sort.dataType().containsNull() && descending(sort).isPresent()
        ? comesFirst(sort, null, 0)
        : Optional.of(false);
  }

  /** Empty unless the comparator is consistent about the two. */
  private static Optional<Boolean> comesFirst(ArraySort sort, @Nullable Integer one, int other) {
    if (!(sort.function() instanceof LambdaFunction lambda)
        || !onlyCompares(lambda.function(), lambda)) {
      return Optional.empty();
    }
    return sign(lambda, one, other)
        .filter(sign -> sign != 0)
        .filter(sign -> sign(lambda, other, one).equals(Optional.of(-sign)))
        .filter(sign -> sign(lambda, one, one).equals(Optional.of(0)))
        .map(sign -> sign < 0);
  }

  private static boolean onlyCompares(Expression node, LambdaFunction lambda) {
    if (node instanceof BinaryComparison || node instanceof IsNull || node instanceof IsNotNull) {
      return node.children().forall(child -> positionOf(child, lambda) >= 0);
    }
    boolean isLogic =
        node instanceof If
            || node instanceof CaseWhen
            || node instanceof And
            || node instanceof Or
            || node instanceof Not;
    return node instanceof Literal
        || (isLogic && node.children().forall(child -> onlyCompares(child, lambda)));
  }

  private static int positionOf(Expression node, LambdaFunction lambda) {
    return node instanceof NamedLambdaVariable variable
        ? Scala.list(lambda.arguments()).stream()
            .map(NamedExpression::exprId)
            .toList()
            .indexOf(variable.exprId())
        : -1;
  }

  private static Optional<Integer> sign(
      LambdaFunction lambda, @Nullable Integer left, @Nullable Integer right) {
    Object result = bound(lambda.function(), lambda, left, right).eval(InternalRow.empty());
    return Optional.ofNullable((Integer) result).map(Integer::signum);
  }

  private static Expression bound(
      Expression node, LambdaFunction lambda, @Nullable Integer left, @Nullable Integer right) {
    int position = positionOf(node, lambda);
    return position < 0
        ? node.mapChildren(child -> bound(child, lambda, left, right))
        : new Literal(position == 0 ? left : right, DataTypes.IntegerType);
  }
}
