package dev.halley.exec;

import static dev.halley.exec.WireColumns.column;
import static dev.halley.exec.WireColumns.rootOf;

import dev.halley.engine.NativeLibrary;
import dev.halley.proto.Aggregate;
import dev.halley.proto.Expression;
import dev.halley.proto.Filter;
import dev.halley.proto.Join;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Project;
import dev.halley.proto.SqlType;
import dev.halley.types.WireValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Moves a column that can fail to where Spark's {@linkplain GeneratedCode generated code} computes
 * it. The operators in between carry the values that it reads.
 */
final class LateColumns {
  /**
   * The output of an operator, as the engine has it.
   *
   * @param node the engine's node
   * @param types that node's columns
   * @param columns the operator's columns, as expressions over those
   */
  record Rows(int node, List<SqlType> types, List<Expression> columns) {
    static Rows plain(int node, List<SqlType> types) {
      return new Rows(
          node,
          types,
          IntStream.range(0, types.size()).mapToObj(i -> column(i, types.get(i))).toList());
    }

    boolean isLate(int column) {
      return !rootOf(columns.get(column)).hasColumn();
    }

    boolean isPlain() {
      return equals(plain(node, types));
    }

    Expression bind(Expression expression) {
      return WireColumns.replace(expression, read -> columns.get(read.getColumn()));
    }

    List<Expression> bind(List<Expression> expressions) {
      return expressions.stream().map(this::bind).toList();
    }
  }

  /** The columns that an operator may leave to its consumer. */
  enum Which {
    NONE,
    /** Those that can fail. */
    FALLIBLE,
    /** All that take work, which Spark spends only on the rows that a sample keeps. */
    COMPUTED;

    static Which between(SparkPlan input, HalleyNode consumer) {
      if (!GeneratedCode.takesLate(consumer, input)) {
        return NONE;
      }
      return consumer.sparkNode() instanceof SampleExec sample
              && sample.upperBound() - sample.lowerBound() < 1
          ? COMPUTED
          : FALLIBLE;
    }

    boolean include(Expression column) {
      return switch (this) {
        case NONE -> false;
        case FALLIBLE -> NativeLibrary.canFail(column);
        case COMPUTED -> !rootOf(column).hasColumn();
      };
    }

    /** Whether the step defines such a column. */
    boolean startAt(PlanNode step) {
      List<Expression> columns =
          step.hasProject()
              ? step.getProject().getColumnsList()
              : step.getAggregate().getResults().getColumnsList();
      return columns.stream().anyMatch(this::include);
    }
  }

  /** Adds a node to the plan, and returns its position. */
  interface Plan {
    int append(
        PlanNode.Builder node, List<Integer> children, List<SqlType> types, boolean countsRows);
  }

  private final SparkPlan operator;
  private final PlanNode step;
  private final Plan plan;

  private final Which mayBeLate;
  private final List<NamedExpression> definitions;

  /** Prepares to add an operator of one step. */
  LateColumns(SparkPlan operator, PlanNode step, Which mayBeLate, Plan plan) {
    this.operator = operator;
    this.step = step;
    this.plan = plan;
    this.mayBeLate = mayBeLate;
    definitions = GeneratedCode.definitions(operator);
  }

  /** Whether one of the operator's own columns is computed later. */
  private boolean waits(List<Expression> columns, int column) {
    return mayBeLate.include(columns.get(column))
        && ((org.apache.spark.sql.catalyst.expressions.Expression) definitions.get(column))
            .deterministic();
  }

  Rows add(List<Rows> inputs) {
    List<Rows> ready = new ArrayList<>();
    for (Rows input : inputs) {
      ready.add(computeUsed(input, operator.children().apply(ready.size())));
    }
    Rows first = ready.get(0);
    return switch (step.getKindCase()) {
      case PROJECT -> project(first);
      case AGGREGATE -> aggregate(first);
      case FILTER -> filter(first);
      case JOIN -> join(first, ready.get(1));
      default -> passOn(step.toBuilder(), first, true);
    };
  }

  /** The operator's columns, and no others, in their order. */
  Rows finish(Rows rows) {
    return rows.isPlain() ? rows : select(rows, rows.columns(), column -> false, List.of(), false);
  }

  /** Spark computes some inputs before the operator starts, such as a join's keys. */
  private Rows computeUsed(Rows input, SparkPlan child) {
    AttributeSet used = ((CodegenSupport) operator).usedInputs();
    List<Attribute> columns = Scala.list(child.output());
    return compute(input, column -> used.contains((NamedExpression) columns.get(column)));
  }

  private Rows compute(Rows input, IntPredicate isWanted) {
    return IntStream.range(0, input.columns().size()).filter(input::isLate).noneMatch(isWanted)
        ? input
        : select(
            input,
            input.columns(),
            column -> input.isLate(column) && !isWanted.test(column),
            List.of(),
            false);
  }

  private Rows project(Rows input) {
    List<Expression> columns = input.bind(step.getProject().getColumnsList());
    List<Expression> shared = input.bind(step.getProject().getSharedList());
    return select(
        input,
        columns,
        column -> waits(columns, column) && !shared.contains(columns.get(column)),
        shared,
        true);
  }

  private Rows select(
      Rows input,
      List<Expression> columns,
      IntPredicate isLate,
      List<Expression> shared,
      boolean countsRows) {
    Split split = Split.of(columns, isLate);
    Project.Builder project = Project.newBuilder().addAllColumns(split.now()).addAllShared(shared);
    return split.at(
        plan.append(
            PlanNode.newBuilder().setProject(project),
            List.of(input.node()),
            split.types(),
            countsRows));
  }

  private Rows aggregate(Rows input) {
    List<Expression> results = step.getAggregate().getResults().getColumnsList();
    Split split = Split.of(results, column -> waits(results, column));
    PlanNode.Builder node = step.toBuilder();
    node.getAggregateBuilder()
        .setResults(Aggregate.Results.newBuilder().addAllColumns(split.now()));
    return split.at(plan.append(node, List.of(input.node()), split.types(), true));
  }

  /** A column is computed just before the first condition that reads it. */
  private Rows filter(Rows input) {
    Rows rows = input;
    Filter.Builder filter = Filter.newBuilder();
    for (Expression condition : step.getFilter().getConditionsList()) {
      Set<Integer> read = WireColumns.readBy(condition).boxed().collect(Collectors.toSet());
      if (read.stream().anyMatch(rows::isLate)) {
        if (filter.getConditionsCount() > 0) {
          rows = passOn(PlanNode.newBuilder().setFilter(filter), rows, false);
          filter = Filter.newBuilder();
        }
        rows = compute(rows, read::contains);
      }
      filter.addConditions(rows.bind(condition));
    }
    return passOn(PlanNode.newBuilder().setFilter(filter), rows, true);
  }

  private Rows passOn(PlanNode.Builder node, Rows input, boolean countsRows) {
    return new Rows(
        plan.append(node, List.of(input.node()), input.types(), countsRows),
        input.types(),
        input.columns());
  }

  private Rows join(Rows left, Rows right) {
    int width = left.types().size();
    List<SqlType> types = new ArrayList<>(left.types());
    types.addAll(right.types());
    List<Expression> columns = new ArrayList<>(left.columns());
    for (Expression each : right.columns()) {
      columns.add(
          WireColumns.replace(each, read -> column(width + read.getColumn(), read.getType())));
    }
    Rows both = new Rows(left.node(), types, columns);
    Join original = step.getJoin();
    Join.Builder join =
        original.toBuilder()
            .clearLeftKeys()
            .clearRightKeys()
            .addAllLeftKeys(both.bind(original.getLeftKeysList()))
            .addAllRightKeys(both.bind(original.getRightKeysList()));
    if (original.hasCondition()) {
      join.setCondition(both.bind(original.getCondition()));
    }
    switch (original.getKind()) {
      case LEFT_SEMI, LEFT_ANTI, NULL_AWARE_ANTI, EXISTENCE -> {
        types.subList(width, types.size()).clear();
        columns.subList(left.columns().size(), columns.size()).clear();
      }
      default -> {}
    }
    if (original.getKind() == Join.Kind.EXISTENCE) {
      types.add(WireValues.type(operator.output().last().dataType()));
      columns.add(column(width, types.get(width)));
    }
    int node =
        plan.append(
            PlanNode.newBuilder().setJoin(join), List.of(left.node(), right.node()), types, true);
    return new Rows(node, types, columns);
  }

  /**
   * Columns, of which some are put off.
   *
   * @param now what is computed now: the other columns, and then the inputs of the late ones
   * @param columns all of them, over {@code now}
   */
  private record Split(List<Expression> now, List<Expression> columns) {
    static Split of(List<Expression> definitions, IntPredicate isLate) {
      List<Expression> now = new ArrayList<>();
      List<Expression> columns = new ArrayList<>(definitions);
      Map<Expression, Expression> carried = new HashMap<>();
      List<Integer> late = new ArrayList<>();
      for (int i = 0; i < definitions.size(); i++) {
        if (isLate.test(i)) {
          late.add(i);
        } else {
          columns.set(i, add(now, definitions.get(i)));
          carried.put(definitions.get(i), columns.get(i));
        }
      }
      for (int i : late) {
        columns.set(
            i,
            WireColumns.replace(
                definitions.get(i),
                read ->
                    carried.computeIfAbsent(
                        column(read.getColumn(), read.getType()), input -> add(now, input))));
      }
      return new Split(now, columns);
    }

    private static Expression add(List<Expression> now, Expression expression) {
      now.add(expression);
      return column(now.size() - 1, rootOf(expression).getType());
    }

    List<SqlType> types() {
      return now.stream().map(each -> rootOf(each).getType()).toList();
    }

    Rows at(int node) {
      return new Rows(node, types(), columns);
    }
  }
}
