package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Ignores;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.FilterOrder;
import dev.halley.exec.HalleyOperatorExec;
import dev.halley.exec.HalleySourceExec;
import dev.halley.exec.SharedSubexpressions;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Operators;
import dev.halley.serde.OrderUse;
import dev.halley.serde.Settings;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.EmptyRelationExec;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SparkPlan;

/** The operators that work batch by batch. */
final class RowOperatorSerdes {
  private RowOperatorSerdes() {}

  /** An operator that needs no plan node of its own. */
  abstract static class Fused<T extends SparkPlan> extends OperatorSerde<T> {
    @Override
    public SparkPlan createExec(T node, Operator operator) {
      return node.children().isEmpty()
          ? new HalleySourceExec(node, operator)
          : new HalleyOperatorExec(node, operator);
    }
  }

  /** An operator that reads the order of its rows only through its expressions, if at all. */
  abstract static class RowByRow<T extends SparkPlan> extends Fused<T> {
    @Override
    public OrderUse useOfOrder(T node, int child) {
      return OrderUse.PASSES_ON;
    }
  }

  @Serde(of = ProjectExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Project extends RowByRow<ProjectExec> {
    @Extracts
    static Input<List<Expr>> columns(ProjectExec project) {
      return Inputs.named(project.projectList());
    }

    @Extracts
    static Input<List<Expr>> shared(ProjectExec project, Settings settings) {
      return Inputs.expressions(SharedSubexpressions.of(project, settings.sql()));
    }

    Operator convert(List<Expr> columns, List<Expr> shared) {
      return Operators.project(shared, columns);
    }

    @Override
    public List<Expression> sharedExpressions(ProjectExec project, Settings settings) {
      return SharedSubexpressions.of(project, settings.sql());
    }
  }

  @Serde(of = FilterExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Filter extends RowByRow<FilterExec> {
    @Extracts
    static Input<List<Expr>> conditions(FilterExec filter) {
      return Inputs.all(
          FilterOrder.conditionsOf(filter).stream()
              .map(each -> Inputs.expressionOver(each.columns(), each.test()))
              .toList());
    }

    Operator convert(List<Expr> conditions) {
      return Operators.filter(conditions);
    }
  }

  @Serde(of = ExpandExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Expand extends RowByRow<ExpandExec> {
    @Extracts
    static Input<List<List<Expr>>> projections(ExpandExec expand) {
      return Inputs.rows(expand.projections());
    }

    Operator convert(List<List<Expr>> projections) {
      return Operators.expand(projections);
    }
  }

  @Serde(of = LocalLimitExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class LocalLimit extends Fused<LocalLimitExec> {
    @Extracts
    static int limit(LocalLimitExec node) {
      return node.limit();
    }

    Operator convert(int limit) {
      return Operators.limit(0, limit);
    }
  }

  @Serde(of = GlobalLimitExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class GlobalLimit extends Fused<GlobalLimitExec> {
    @Extracts
    static int offset(GlobalLimitExec node) {
      return node.offset();
    }

    @Extracts
    static int limit(GlobalLimitExec node) {
      return node.limit();
    }

    Operator convert(int offset, int limit) {
      return Operators.limit(offset, limit);
    }
  }

  @Serde(of = RangeExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Range extends Fused<RangeExec> {
    record Series(long start, long step, long rows, int slices) {}

    /**
     * Spark's generated code counts in steps of a thousand rows, and loses rows if that overflows.
     */
    @Unsupported(reason = "its step or its bounds are near the limits of a long")
    static boolean mayOverflow(RangeExec range) {
      double reach = Math.abs((double) range.start()) + Math.abs((double) range.end());
      return reach + 1000 * Math.abs((double) range.step()) > 9e18;
    }

    @Extracts
    static Series series(RangeExec range) {
      return new Series(
          range.start(), range.step(), range.numElements().longValue(), range.numSlices());
    }

    Operator convert(Series series) {
      return Operators.range(series.start(), series.step(), series.rows(), series.slices());
    }
  }

  /** What adaptive execution leaves of a subtree that turned out to have no rows. */
  @Serde(of = EmptyRelationExec.class)
  @Ignores(field = "logical", reason = "it only shows in EXPLAIN what was removed")
  @AcceptsTypes(CARRIED)
  abstract static class EmptyRelation extends Fused<EmptyRelationExec> {
    Operator convert() {
      return Operators.range(0, 1, 0, 1);
    }
  }
}
