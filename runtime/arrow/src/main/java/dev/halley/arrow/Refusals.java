package dev.halley.arrow;

import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import dev.halley.types.Types;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.ResolvedCollation;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;

/** Finds, while planning, all that would keep one expression from running in the dispatcher. */
final class Refusals {
  private final Expression root;
  private final Settings settings;
  private final Function<Expression, Optional<String>> declared;
  private final Set<Reason> reasons = new LinkedHashSet<>();

  Refusals(Expression root, Settings settings, Function<Expression, Optional<String>> declared) {
    this.declared = declared;
    this.root = root;
    this.settings = settings;
  }

  List<Reason> find() {
    for (Expression node : Trees.nodes(root)) {
      obstacle(node).or(() -> declared.apply(node)).ifPresent(why -> refuseNode(node, why));
    }
    if (reasons.isEmpty()) {
      checkColumns(Dispatcher.inputsOf(root));
    }
    if (reasons.isEmpty()) {
      checkSerializable();
      checkGenerates();
    }
    return List.copyOf(reasons);
  }

  private static Optional<String> obstacle(Expression node) {
    if (node instanceof Attribute || node instanceof ScalarSubquery) {
      return Optional.empty();
    }
    if (node instanceof AggregateExpression || node instanceof AggregateFunction) {
      return Optional.of("it is an aggregate");
    }
    if (node instanceof Generator) {
      return Optional.of("it is a generator");
    }
    // Spark 4.0 counts a collation's name as one, though nothing evaluates it.
    if (node instanceof Unevaluable && !(node instanceof ResolvedCollation)) {
      return Optional.of("it cannot be evaluated row by row");
    }
    if (node instanceof PlanExpression<?>) {
      return Optional.of("it is a subquery of more than one value");
    }
    if (node instanceof BoundReference) {
      return Optional.of("it is bound to one of Spark's rows");
    }
    return Optional.empty();
  }

  private void refuseNode(Expression node, String why) {
    String name = node == root ? "it" : Reason.nameOf(node);
    reasons.add(
        reason(
            "Spark's code for it cannot run inside a native operator, because "
                + (why.startsWith("it ") ? name + why.substring(2) : why)));
  }

  private void checkColumns(List<Expression> inputs) {
    checkType("the result", root.dataType());
    int inputFields = 0;
    for (Expression input : inputs) {
      checkType(((NamedExpression) input).name(), input.dataType());
      inputFields += fieldCount(input.dataType());
    }
    int fields = Math.max(inputFields, fieldCount(root.dataType()));
    if (fields > settings.sql().wholeStageMaxNumFields()) {
      String key = SQLConf.WHOLESTAGE_MAX_NUM_FIELDS().key();
      reasons.add(
          reason("its input or result has more nested fields than " + key + " allows")
              .remediedBy(new Remedy.Set(key, String.valueOf(fields), "")));
    }
  }

  private void checkType(String place, DataType type) {
    if (!DispatcherTypes.isSupportedDataType(type) || !Types.isCarried(type)) {
      reasons.add(
          reason("that type cannot pass between a native operator and Spark's code")
              .at(place, type));
    }
  }

  /** Counts as Spark does for whole-stage code: a container is the sum of its members. */
  private static int fieldCount(DataType type) {
    List<DataType> members = Types.members(type);
    return members.isEmpty() ? 1 : members.stream().mapToInt(Refusals::fieldCount).sum();
  }

  private void checkSerializable() {
    try {
      Dispatcher.bind(root);
    } catch (Exception | StackOverflowError e) {
      reasons.add(
          reason("it cannot be serialized")
              .remediedBy(
                  new Remedy.Advice("let the function capture only values that are serializable")));
    }
  }

  /**
   * An invalid constant, such as a pattern, makes Spark fail as it sets up its code, whether or not
   * a row reaches the expression. Only Spark's own operator can show when that happens.
   */
  private void checkGenerates() {
    try {
      RowLoops.compile(Dispatcher.boundWithoutSubqueries(root));
    } catch (Exception | StackOverflowError e) {
      reasons.add(
          reason("Spark cannot generate code for it, as when one of its constants is invalid"));
    }
  }

  private Reason reason(String detail) {
    return Reason.of(Reason.Code.NOT_DISPATCHED, root, detail);
  }
}
