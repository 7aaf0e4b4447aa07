package dev.halley.serde;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.halley.annotations.Reads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/** The ways in which an extractor can name the expressions of an aggregation. */
public final class AggregateInputs {
  private AggregateInputs() {}

  /**
   * One converted function of a stage.
   *
   * @param merges whether it reads an earlier stage's buffers, and not its arguments
   */
  public record Function(Expr call, boolean merges, Optional<Expr> filter) {}

  @Reads("groupingExpressions")
  public static Input<List<Expr>> keys(BaseAggregateExec stage) {
    return Inputs.named(stage.groupingExpressions());
  }

  @Reads("aggregateExpressions")
  public static Input<List<Function>> functions(BaseAggregateExec stage) {
    return Input.all(
        asJava(stage.aggregateExpressions()).stream().map(AggregateInputs::function).toList());
  }

  /** The result expressions, or nothing for a stage whose output is its keys and buffers. */
  @Reads({"aggregateAttributes", "resultExpressions"})
  public static Input<Optional<List<Expr>>> results(BaseAggregateExec stage) {
    if (givesBuffers(stage)) {
      return Input.of(Optional.empty());
    }
    List<Attribute> columns = new ArrayList<>();
    asJava(stage.groupingExpressions()).forEach(key -> columns.add(key.toAttribute()));
    columns.addAll(asJava(stage.aggregateAttributes()));
    List<Expression> results =
        asJava(stage.resultExpressions()).stream().map(Expression.class::cast).toList();
    return Inputs.expressionsOver(columns, results).map(Optional::of);
  }

  public static boolean givesBuffers(BaseAggregateExec stage) {
    return asJava(stage.aggregateExpressions()).stream()
        .anyMatch(each -> each.mode() instanceof Partial$ || each.mode() instanceof PartialMerge$);
  }

  private static Input<Function> function(AggregateExpression aggregate) {
    if (aggregate.mode() instanceof PartialMerge$ || aggregate.mode() instanceof Final$) {
      return Input.of(aggregate.aggregateFunction(), new Input.Scope.Merged())
          .map(call -> new Function(call, true, Optional.empty()));
    }
    List<Expression> parts = new ArrayList<>(List.of(aggregate.aggregateFunction()));
    if (aggregate.filter().isDefined()) {
      parts.add(aggregate.filter().get());
    }
    return Inputs.expressions(parts)
        .map(all -> new Function(all.get(0), false, all.stream().skip(1).findFirst()));
  }
}
