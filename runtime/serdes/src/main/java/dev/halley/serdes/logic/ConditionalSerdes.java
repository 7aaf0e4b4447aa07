package dev.halley.serdes.logic;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.CheckOverflowInTableInsert;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.objects.AssertNotNull;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Functions that give the value of one of their arguments. */
final class ConditionalSerdes {
  private ConditionalSerdes() {}

  @Serde(of = If.class, kernel = Kernels.IF_ELSE)
  @AcceptsTypes(args = {@Arg(BOOLEAN), @Arg(CARRIED), @Arg(sameAs = 1)})
  @CodegenDispatchFallback
  abstract static class IfElse extends ExpressionSerde<If> {}

  @Serde(of = CaseWhen.class, kernel = Kernels.CASE_WHEN)
  @AcceptsTypes(
      args = @Arg(CARRIED),
      varargs = {@Arg(BOOLEAN), @Arg(sameAs = 0)})
  @CodegenDispatchFallback
  abstract static class Case extends ExpressionSerde<CaseWhen> {
    /** The kernel takes the ELSE value first. */
    @Arguments
    static List<Expression> arguments(CaseWhen node) {
      List<Expression> arguments = new ArrayList<>();
      arguments.add(
          node.elseValue().isDefined()
              ? node.elseValue().get()
              : new Literal(null, node.dataType()));
      for (Tuple2<Expression, Expression> branch : CollectionConverters.asJava(node.branches())) {
        arguments.add(branch._1());
        arguments.add(branch._2());
      }
      return arguments;
    }
  }

  @Serde(of = Coalesce.class, kernel = Kernels.COALESCE)
  @AcceptsTypes(value = CARRIED, arity = AcceptsTypes.VARIADIC)
  @CodegenDispatchFallback
  abstract static class FirstNotNull extends ExpressionSerde<Coalesce> {}

  @Serde(of = NaNvl.class, kernel = Kernels.NANVL)
  @AcceptsTypes(value = FLOATING, arity = 2)
  @CodegenDispatchFallback
  abstract static class FirstNotNan extends ExpressionSerde<NaNvl> {}

  @Serde(of = Least.class, kernel = Kernels.LEAST)
  @AcceptsTypes(value = ORDERED, arity = AcceptsTypes.VARIADIC)
  @CodegenDispatchFallback
  abstract static class Smallest extends ExpressionSerde<Least> {}

  @Serde(of = Greatest.class, kernel = Kernels.GREATEST)
  @AcceptsTypes(value = ORDERED, arity = AcceptsTypes.VARIADIC)
  @CodegenDispatchFallback
  abstract static class Largest extends ExpressionSerde<Greatest> {}

  @Serde(of = {AssertNotNull.class, RaiseError.class})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Assertions extends ExpressionSerde<Expression> {}

  @Serde(of = {TryEval.class, CheckOverflowInTableInsert.class})
  @Unsupported(reason = "it catches the errors of its argument, which only Spark's code can")
  @CodegenDispatchFallback
  abstract static class Catching extends ExpressionSerde<Expression> {}
}
