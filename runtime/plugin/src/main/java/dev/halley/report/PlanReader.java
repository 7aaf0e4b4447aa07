package dev.halley.report;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.planner.Availability;
import dev.halley.planner.Redaction;
import dev.halley.planner.Registry;
import dev.halley.report.Node.Kind;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.jspecify.annotations.Nullable;

/**
 * Lists the operators of a plan, through adaptive plans, stages, reuse and subqueries.
 *
 * <p>Transitions are placed wherever the engine changes. A plan that has not run has no nodes for
 * them yet, and Spark's transitions between two of its own operators are of no interest here.
 */
final class PlanReader {
  private final SparkPlan root;
  private final Wording wording;
  private final Optional<Reason> absence;
  private final List<Node> nodes = new ArrayList<>();
  private final IdentityHashMap<SparkPlan, Integer> ids = new IdentityHashMap<>();

  /** For each write of files, the command that knows where they go. */
  private final IdentityHashMap<SparkPlan, SparkPlan> commands = new IdentityHashMap<>();

  private final Map<Integer, StageMetrics> stageMetrics = new HashMap<>();

  private boolean converted;
  private boolean planningIsOver = true;

  PlanReader(SparkPlan root) {
    this.root = root;
    this.wording = new Wording(Redaction.settingsFor(root));
    absence = Availability.absence(root);
    visit(root, Kind.SPARK, new ArrayList<>(), new StageMetrics());
  }

  Report report() {
    boolean accepted = nodes.stream().anyMatch(node -> node.kind() == Kind.NATIVE);
    // The plan is better evidence than the setting, which may have changed since.
    boolean explainOnly =
        accepted
            && !converted
            && (planningIsOver || new Settings(root.conf()).get(Settings.EXPLAIN_ONLY));
    return new Report(explainOnly, Blame.assign(nodes));
  }

  /** For each operator, the metrics of its stage. */
  Map<Integer, StageMetrics> stageMetrics() {
    return stageMetrics;
  }

  /**
   * Adds a node and its inputs.
   *
   * @param consumer the engine that takes its output; null for a subquery, whose few rows cost no
   *     transition worth showing
   * @param siblings the consumer's inputs, to which the node adds itself
   * @param stage the metrics of the consumer's stage
   */
  private void visit(
      SparkPlan plan, @Nullable Kind consumer, List<Integer> siblings, StageMetrics stage) {
    if (PlanNodes.isPlumbing(plan) || plan instanceof CommandResultExec) {
      stage.add(plan, "");
      if (plan instanceof DataWritingCommandExec command) {
        commands.put(PlanNodes.operatorOf(command), command);
      }
      planningIsOver &= !(plan instanceof AdaptiveSparkPlanExec adaptive) || adaptive.isFinalPlan();
      inputs(plan).forEach(input -> visit(input, consumer, siblings, stage));
      return;
    }
    Kind kind = PlanTags.isNative(plan) ? Kind.NATIVE : Kind.SPARK;
    List<Integer> place = siblings;
    if (consumer != null && consumer != edge(plan, kind)) {
      place =
          consumer == Kind.SPARK
              ? link(Kind.TO_ROWS, "ArrowToRows", siblings)
              : link(Kind.TO_ARROW, "RowsToArrow", siblings);
    }
    Integer earlier = ids.get(plan);
    if (earlier == null) {
      operator(plan, kind, place, stage);
    } else {
      link(Kind.REUSED, "Reused", place).add(earlier);
    }
  }

  private void operator(
      SparkPlan plan, Kind kind, List<Integer> siblings, StageMetrics consumerStage) {
    converted |= plan instanceof HalleyExec;
    SparkPlan spark = PlanNodes.sparkNode(plan);
    Node node =
        new Node(
            nodes.size() + 1,
            kind,
            wording.name(spark),
            wording.description(commands.getOrDefault(plan, spark)),
            new ArrayList<>(),
            new ArrayList<>(),
            kind == Kind.SPARK
                ? absence.map(List::of).orElseGet(() -> wording.reasons(PlanTags.reasons(plan)))
                : List.of(),
            List.of(),
            wording.dispatched(PlanTags.dispatched(plan)));
    nodes.add(node);
    siblings.add(node.id());
    ids.put(plan, node.id());
    // An exchange does its work in the stage below it, but has metrics in both.
    boolean exchange = plan instanceof Exchange;
    StageMetrics stage = exchange ? new StageMetrics() : consumerStage;
    stage.add(plan, exchange ? "shuffleRecordsWritten" : "");
    consumerStage.add(plan, "recordsRead");
    stageMetrics.put(node.id(), stage);
    inputs(plan).forEach(input -> visit(input, edge(plan, kind), node.children(), stage));
    Scala.list(spark.subqueries())
        .forEach(query -> visit(query, null, node.subqueries(), new StageMetrics()));
  }

  /** The engine whose form of rows an operator takes and gives. A native write has Spark's. */
  private static Kind edge(SparkPlan plan, Kind kind) {
    return kind == Kind.NATIVE && Registry.get().readsRows(plan) ? Kind.SPARK : kind;
  }

  /** Adds a node that is no operator, and returns its list of children. */
  private List<Integer> link(Kind kind, String name, List<Integer> siblings) {
    Node node =
        new Node(
            nodes.size() + 1,
            kind,
            name,
            "",
            new ArrayList<>(),
            List.of(),
            List.of(),
            List.of(),
            List.of());
    nodes.add(node);
    siblings.add(node.id());
    return node.children();
  }

  /** A node's children, or the plan that a wrapper hides from tree walks. */
  private static List<SparkPlan> inputs(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return List.of(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      return List.of(stage.plan());
    } else if (plan instanceof ReusedExchangeExec reused) {
      return List.of(reused.child());
    } else if (plan instanceof ReusedSubqueryExec reused) {
      return List.of(reused.child());
    } else if (plan instanceof CommandResultExec command) {
      return List.of(command.commandPhysicalPlan());
    }
    return Scala.list(plan.children());
  }
}
