package dev.halley.serdes.aggregate;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Calls;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.ListAgg;
import org.apache.spark.unsafe.types.UTF8String;

/** {@code listagg} and {@code string_agg}, with and without WITHIN GROUP. */
@Serde(of = ListAgg.class)
@AcceptsTypes(
    args = @Arg({STRING, BINARY}),
    varargs = {
      @Arg(ORDERED),
      @Arg(value = BOOLEAN, constant = true),
      @Arg(value = BOOLEAN, constant = true)
    })
@Calls(kernel = Kernels.CREATE_ARRAY, args = @Arg(ORDERED))
@Calls(
    kernel = Kernels.LISTAGG,
    args = {@Arg({STRING, BINARY}), @Arg(value = BINARY, constant = true)},
    varargs = {
      @Arg(ARRAY),
      @Arg(value = BOOLEAN, constant = true),
      @Arg(value = BOOLEAN, constant = true)
    })
abstract class ListAggSerde extends AggregateSerde<ListAgg> {
  /** The value, and then each sort key with whether it descends and its nulls come first. */
  @Arguments
  static List<Expression> valueAndKeys(ListAgg node) {
    List<Expression> arguments = new ArrayList<>(List.of(node.child()));
    for (SortOrder order : Scala.list(node.orderExpressions())) {
      arguments.add(besideValue(order.child(), node.child()));
      arguments.add(flag(order.direction() instanceof Descending$));
      arguments.add(flag(order.nullOrdering() instanceof NullsFirst$));
    }
    return arguments;
  }

  @Extracts
  static byte[] delimiter(ListAgg node) {
    Object delimiter = node.delimiter().eval(null);
    if (delimiter instanceof UTF8String text) {
      return text.getBytes();
    }
    return delimiter == null ? new byte[0] : (byte[]) delimiter;
  }

  Expr convert(List<Expr> arguments, byte[] delimiter) {
    List<Expr> all = new ArrayList<>();
    int position = 0;
    for (Expr argument : arguments) {
      all.add(position % 3 == 1 ? Exprs.call(Kernels.CREATE_ARRAY, argument) : argument);
      if (position == 0) {
        all.add(Exprs.literal(delimiter));
      }
      position++;
    }
    return Exprs.call(Kernels.LISTAGG, all);
  }

  /** Spark evaluates a key only where the value is not null. */
  private static Expression besideValue(Expression key, Expression value) {
    return key instanceof Attribute || !value.nullable() || key.semanticEquals(value)
        ? key
        : new If(new IsNull(value), new Literal(null, key.dataType()), key);
  }

  private static Expression flag(boolean value) {
    return value ? Literal.TrueLiteral() : Literal.FalseLiteral();
  }
}
