package dev.halley.report;

import dev.halley.exec.Scala;
import dev.halley.report.Node.Kind;
import dev.halley.report.Outline.Place;
import dev.halley.report.StageMetrics.Source;
import dev.halley.serde.Reason;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.spark.sql.execution.SparkPlanInfo;
import org.apache.spark.sql.execution.metric.SQLMetricInfo;

/** Gives each operator of a logged plan the engine that the planner would most likely choose. */
final class PlanGuess {
  private static final Pattern PLUMBING =
      Pattern.compile(
          "AdaptiveSparkPlan|\\w+QueryStage|AQEShuffleRead|ReusedExchange|WholeStageCodegen.*|InputAdapter|ColumnarToRow|RowToColumnar|(Reused)?Subquery\\w*");

  private final Execution query;
  private final Wording wording;
  private final Outline outline = new Outline();
  private final IdentityHashMap<SparkPlanInfo, LoggedOperator> operators = new IdentityHashMap<>();

  /** For each write of files, the line of the command that knows their format. */
  private final IdentityHashMap<SparkPlanInfo, String> commands = new IdentityHashMap<>();

  /** A log repeats a reused plan, with the same metrics. */
  private record Identity(String line, long firstMetric) {}

  private final Map<Identity, Integer> ids = new HashMap<>();

  PlanGuess(Execution query, Wording wording) {
    this.query = query;
    this.wording = wording;
    visit(query.plan, Place.root(), false);
  }

  Outline outline() {
    return outline;
  }

  /**
   * Adds a node and its inputs.
   *
   * @param isPaidFor whether a native operator above it would pay for converting its input
   */
  private void visit(SparkPlanInfo plan, Place place, boolean isPaidFor) {
    if (isPlumbing(plan)) {
      place.stage().add(Source.of(plan), "");
      if (plan.nodeName().startsWith("Execute ")) {
        commands.put(operatorOf(plan), plan.simpleString());
      }
      inputs(plan).forEach(input -> visit(input, place, isPaidFor));
      return;
    }
    LoggedOperator operator = lookUp(plan);
    boolean isExchange = plan.nodeName().endsWith("Exchange");
    List<Reason> reasons = operator.obstacles();
    // A filter drops Spark's rows before they are converted, and an exchange is judged on its own.
    boolean waits = isExchange || plan.nodeName().matches("Filter|Sample");
    if (reasons.isEmpty() && !pays(plan) && (waits || !isPaidFor)) {
      reasons =
          List.of(
              LoggedOperator.reason(
                  Reason.Code.INPUT, plan.nodeName(), "its input comes from Spark"));
    }
    Kind kind = reasons.isEmpty() ? Kind.NATIVE : Kind.SPARK;
    Kind edge = operator.readsRows() ? Kind.SPARK : kind;
    Place below = outline.connect(place, edge, null);
    Identity identity = new Identity(plan.simpleString(), metricsOf(plan).findFirst().orElse(-1));
    Integer earlier = ids.get(identity);
    if (earlier != null) {
      outline.reuse(below, earlier);
      return;
    }
    String name = plan.nodeName().strip();
    Node node =
        outline.add(below, kind, name, wording.arguments(name, lineOf(plan)), reasons, List.of());
    ids.put(identity, node.id());
    Place above =
        new Place(edge, node.children(), outline.locate(node, below, isExchange, Source.of(plan)));
    inputs(plan).forEach(input -> visit(input, above, edge == Kind.NATIVE));
    for (SparkPlanInfo child : Scala.list(plan.children())) {
      if (isSubquery(child)) {
        visit(child, Place.apart(node.subqueries()), false);
      } else if (isCacheScan(plan) && metricsOf(child).anyMatch(query::updated)) {
        visit(child, Place.apart(node.children()), false);
      }
    }
  }

  /** Whether an operator does real work, or has native input. */
  private boolean pays(SparkPlanInfo plan) {
    LoggedOperator operator = lookUp(plan);
    return operator.obstacles().isEmpty()
        && (!operator.isLight()
            || feedsWork(plan)
            || inputs(plan).stream().anyMatch(input -> pays(operatorOf(input))));
  }

  /** Spark shuffles of its own accord for real work, unless that is an aggregate which it keeps. */
  private boolean feedsWork(SparkPlanInfo plan) {
    return plan.simpleString().contains("ENSURE_REQUIREMENTS")
        && inputs(plan).stream()
            .map(PlanGuess::operatorOf)
            .allMatch(input -> !input.nodeName().endsWith("Aggregate") || pays(input));
  }

  private LoggedOperator lookUp(SparkPlanInfo plan) {
    return operators.computeIfAbsent(plan, key -> LoggedOperator.of(plan, lineOf(plan)));
  }

  private String lineOf(SparkPlanInfo plan) {
    return commands.getOrDefault(plan, plan.simpleString());
  }

  private static SparkPlanInfo operatorOf(SparkPlanInfo plan) {
    return isPlumbing(plan) && plan.children().nonEmpty()
        ? operatorOf(plan.children().head())
        : plan;
  }

  private static boolean isPlumbing(SparkPlanInfo plan) {
    return PLUMBING.matcher(plan.nodeName()).matches()
        || (plan.nodeName().startsWith("Execute ")
            && plan.children().exists(child -> operatorOf(child).nodeName().equals("WriteFiles")));
  }

  /**
   * A log also lists subqueries, a cache's plan and an empty relation's past among the children.
   */
  private static List<SparkPlanInfo> inputs(SparkPlanInfo plan) {
    return isCacheScan(plan) || plan.nodeName().equals("EmptyRelation")
        ? List.of()
        : Scala.list(plan.children()).stream()
            .filter(child -> isSubquery(plan) || !isSubquery(child))
            .toList();
  }

  private static boolean isSubquery(SparkPlanInfo plan) {
    return plan.nodeName().matches("(Reused)?Subquery\\w*");
  }

  private static boolean isCacheScan(SparkPlanInfo plan) {
    return LoggedOperator.className(plan).equals("InMemoryTableScanExec");
  }

  /** The ids of a plan's metrics, from its root down. */
  private static LongStream metricsOf(SparkPlanInfo plan) {
    return LongStream.concat(
        Scala.list(plan.metrics()).stream().mapToLong(SQLMetricInfo::accumulatorId),
        Scala.list(plan.children()).stream().flatMapToLong(PlanGuess::metricsOf));
  }
}
