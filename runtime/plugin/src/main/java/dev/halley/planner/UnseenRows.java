package dev.halley.planner;

import dev.halley.exec.FilterOrder;
import dev.halley.exec.GeneratedCode;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.DeserializeToObjectExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanExecBase;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * Spark never evaluates some rows and values, so they raise no error, take no random number and are
 * not counted. Within the engine that is followed. This keeps a change of engine from undoing it.
 */
final class UnseenRows {
  private final Verdicts verdicts;
  private final ExpressionRouter router;
  private final boolean unionsAreFused;
  private final IdentityHashMap<Expression, Boolean> fallible = new IdentityHashMap<>();

  UnseenRows(Verdicts verdicts, Settings settings) {
    this.verdicts = verdicts;
    router = new ExpressionRouter(Registry.get(), settings);
    unionsAreFused = FusedUnions.areOn(settings);
  }

  void settle(SparkPlan operator) {
    for (SparkPlan input : Partners.inputsOf(operator)) {
      if (verdicts.isOpen(input)) {
        settleLateColumns(operator, input);
        if (operator instanceof FilterExec filter && maySkipRows(input)) {
          settleSkippedRows(filter, input);
        } else if (operator instanceof FilterExec filter && input instanceof ProjectExec) {
          settleRowsSkippedBelow(filter, Partners.inputsOf(input).get(0));
        }
      }
    }

    if (operator instanceof LimitExec) {
      settleFullJoins(operator);
    }
    // A stream's own limit reads all of its input.
    if (operator instanceof LimitExec && !Streams.isStateful(operator)) {
      settleCountedRows(
          operator,
          CollectMetricsExec.class::isInstance,
          "it reads observed rows under a limit, and a whole batch of them would be counted");
      settleCountedRows(
          operator,
          counter -> Streams.isSource(counter) || Streams.isStateful(counter),
          "it reads a stream's rows under a limit, and a whole batch of them would count in its progress");
    } else if (operator instanceof DeserializeToObjectExec) {
      settleCountedRows(
          operator,
          CollectMetricsExec.class::isInstance,
          "the code that reads these observed rows may stop early, and a whole batch of them would be counted");
    }
  }

  /** Spark's full merge join stops with the limit above it. Halley's reads both sides first. */
  private void settleFullJoins(SparkPlan operator) {
    if (operator instanceof SortMergeJoinExec join
        && join.joinType() instanceof FullOuter$
        && canFailAsItStreams(join)) {
      verdicts.refuse(
          join,
          Reason.Code.CONDITION,
          "a limit may stop this full join before a row on which it or its input would fail");
    }
    streamingInputs(operator).forEach(this::settleFullJoins);
  }

  private boolean canFailAsItStreams(SparkPlan operator) {
    return operator.expressions().exists(this::canFail)
        || streamingInputs(operator).anyMatch(this::canFailAsItStreams);
  }

  private static Stream<SparkPlan> streamingInputs(SparkPlan operator) {
    return Partners.inputsOf(operator).stream()
        .filter(
            input ->
                !(input instanceof Exchange || PlanNodes.sparkNode(input) instanceof SortExec));
  }

  /** A change of engine computes every column of every row, and so does Halley's union. */
  private void settleLateColumns(SparkPlan consumer, SparkPlan input) {
    if (input instanceof UnionExec && !lateInto(consumer, input).isEmpty()) {
      String detail =
          "Spark computes a union's column that can fail only for the rows that reach its first use";
      verdicts.refuse(consumer, Reason.Code.CONDITION, detail);
      verdicts.refuse(input, Reason.Code.CONDITION, detail);
      Partners.inputsOf(input).stream()
          .filter(branch -> !lateFromBranch(branch).isEmpty())
          .forEach(branch -> verdicts.refuse(branch, Reason.Code.CONDITION, detail));
    } else if (verdicts.isNative(consumer) != verdicts.isNative(input)
        && !lateInto(consumer, input).isEmpty()) {
      String detail =
          "Spark computes a column that can fail only for the rows that reach its first use, and part of the way there stays on Spark";
      verdicts.refuse(consumer, Reason.Code.CONDITION, detail);
      verdicts.refuse(input, Reason.Code.CONDITION, detail);
    }
  }

  /** The columns that can fail, and that are still to be computed once the consumer has started. */
  private Set<ExprId> lateInto(SparkPlan consumer, SparkPlan input) {
    boolean fused = unionsAreFused && input instanceof UnionExec;
    if (!GeneratedCode.takesLate(consumer) || !(fused || GeneratedCode.givesLate(input))) {
      return Set.of();
    }
    Set<ExprId> late = fused ? lateFromUnion(input) : lateFrom(input);
    remove(late, ((CodegenSupport) consumer).usedInputs());
    return late;
  }

  private Set<ExprId> lateFromUnion(SparkPlan union) {
    List<Attribute> columns = Scala.list(union.output());
    Set<ExprId> late = new HashSet<>();
    for (SparkPlan branch : Partners.inputsOf(union)) {
      Set<ExprId> own = lateFromBranch(branch);
      List<Attribute> given = Scala.list(branch.output());
      IntStream.range(0, columns.size())
          .filter(column -> own.contains(given.get(column).exprId()))
          .forEach(column -> late.add(columns.get(column).exprId()));
    }
    return late;
  }

  private Set<ExprId> lateFromBranch(SparkPlan branch) {
    return verdicts.isOpen(branch) && GeneratedCode.givesLate(branch) ? lateFrom(branch) : Set.of();
  }

  private Set<ExprId> lateFrom(SparkPlan operator) {
    Set<ExprId> arriving = new HashSet<>();
    Partners.inputsOf(operator).stream()
        .filter(verdicts::isOpen)
        .forEach(input -> arriving.addAll(lateInto(operator, input)));
    if (operator instanceof FilterExec) {
      remove(arriving, operator.references());
    }
    for (NamedExpression column : GeneratedCode.definitions(operator)) {
      if (column instanceof Alias alias
          && alias.deterministic()
          && (alias.references().exists(read -> arriving.contains(read.exprId()))
              || canFail(alias.child()))) {
        arriving.add(alias.exprId());
      }
    }
    Set<ExprId> late = new HashSet<>();
    Scala.list(operator.output()).forEach(column -> late.add(column.exprId()));
    late.retainAll(arriving);
    return late;
  }

  private static boolean maySkipRows(SparkPlan input) {
    return input instanceof DataSourceV2ScanExecBase
        || (input instanceof FileSourceScanExec scan && scan.dataFilters().nonEmpty());
  }

  /** The two readers skip different rows by a file's statistics. */
  private void settleSkippedRows(FilterExec filter, SparkPlan scan) {
    if (!verdicts.isNative(scan)) {
      return;
    }
    if (drawsBeforeItTests(filter)) {
      verdicts.refuse(
          scan,
          Reason.Code.CONDITION,
          "the filter above it draws random numbers for the rows that Spark's reader does not skip");
    } else if (!verdicts.isNative(filter) && canFail(filter.condition())) {
      verdicts.refuse(
          scan,
          Reason.Code.CONDITION,
          "the filter above it stays on Spark, and could fail on a row that Spark's reader skips");
    }
  }

  /**
   * A scan cannot run its filter past a projection, such as the one that makes the _metadata
   * column.
   */
  private void settleRowsSkippedBelow(FilterExec filter, SparkPlan scan) {
    if (scan instanceof FileSourceScanExec
        && maySkipRows(scan)
        && (drawsBeforeItTests(filter) || failsBeforeItTests(filter))) {
      verdicts.refuse(
          scan,
          Reason.Code.CONDITION,
          "Spark computes columns between this scan and its filter, which could then fail or draw random numbers on a row that Spark's reader skips");
    }
  }

  /** A reader skips rows only by conditions that cannot fail. */
  private boolean failsBeforeItTests(FilterExec filter) {
    return testsAfterAnother(filter, condition -> !canFail(condition));
  }

  private static boolean drawsBeforeItTests(FilterExec filter) {
    return !filter.condition().deterministic()
        && testsAfterAnother(filter, Expression::deterministic);
  }

  /** Whether a plain condition is tested after one that is not, or together with it. */
  private static boolean testsAfterAnother(FilterExec filter, Predicate<Expression> isPlain) {
    return FilterOrder.conditionsOf(filter).stream()
        .map(FilterOrder.Condition::test)
        .dropWhile(isPlain)
        .flatMap(condition -> Scala.list(filter.splitConjunctivePredicates(condition)).stream())
        .anyMatch(isPlain);
  }

  /**
   * A batch would go past the row at which a reader stops. Returns whether the operator streams
   * from one that {@code counts} its rows.
   */
  private boolean settleCountedRows(
      SparkPlan operator, Predicate<SparkPlan> counts, String detail) {
    boolean isCounted = counts.test(operator);
    for (SparkPlan input : Partners.inputsOf(operator)) {
      isCounted |= !Partners.holdsRowsBack(input) && settleCountedRows(input, counts, detail);
    }
    if (isCounted) {
      verdicts.refuse(operator, Reason.Code.CONDITION, detail);
    }
    return isCounted;
  }

  private boolean canFail(Expression expression) {
    return fallible.computeIfAbsent(expression, router::canFail);
  }

  private static void remove(Set<ExprId> ids, AttributeSet columns) {
    columns.foreach(column -> ids.remove(column.exprId()));
  }
}
