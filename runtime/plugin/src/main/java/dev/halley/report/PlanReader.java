package dev.halley.report;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.HalleyTransition;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.planner.Availability;
import dev.halley.planner.CacheFills;
import dev.halley.planner.Redaction;
import dev.halley.planner.Registry;
import dev.halley.report.Node.Kind;
import dev.halley.report.Outline.Place;
import dev.halley.report.StageMetrics.Source;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.jspecify.annotations.Nullable;

/**
 * Lists the operators of a plan, through adaptive plans, stages, reuse, subqueries and caches that
 * it fills.
 *
 * <p>Transitions are placed wherever the engine changes. A plan that has not run has no nodes for
 * them yet, and Spark's transitions between two of its own operators are of no interest here.
 */
final class PlanReader {
  private final SparkPlan root;
  private final Wording wording;
  private final Optional<Reason> absence;
  private final Outline outline = new Outline();
  private final IdentityHashMap<SparkPlan, Integer> ids = new IdentityHashMap<>();

  /** For each write of files, the command that knows where they go. */
  private final IdentityHashMap<SparkPlan, SparkPlan> commands = new IdentityHashMap<>();

  private boolean converted;
  private boolean hasEvidence;
  private boolean planningIsOver = true;

  PlanReader(SparkPlan root) {
    this.root = root;
    this.wording = new Wording(Redaction.settingsFor(root));
    absence = Availability.absence(root);
    if (!isCommand(root)) {
      visit(root, Place.root(), null);
    }
  }

  Report report() {
    List<Node> nodes = outline.nodes();
    boolean accepted = nodes.stream().anyMatch(node -> node.kind() == Kind.NATIVE);
    // The plan is better evidence than the setting, which may have changed since.
    boolean explainOnly =
        accepted
            && !converted
            && ((hasEvidence && planningIsOver)
                || new Settings(root.conf()).get(Settings.EXPLAIN_ONLY));
    return new Report(explainOnly, nodes);
  }

  Outline outline() {
    return outline;
  }

  Wording wording() {
    return wording;
  }

  /** Whether it works on the driver alone. A table format's write is an operator, with a route. */
  static boolean isCommand(SparkPlan plan) {
    if (plan instanceof CommandResultExec result) {
      return isCommand(result.commandPhysicalPlan());
    }
    return (plan instanceof ExecutedCommandExec || plan instanceof V2CommandExec)
        && plan.children().isEmpty()
        && Registry.get().operator(plan).filter(serde -> serde.key().specificity() > 0).isEmpty();
  }

  /**
   * Adds a node and its inputs.
   *
   * @param transition the name of the transition that the plan has above it
   */
  private void visit(SparkPlan plan, Place place, @Nullable String transition) {
    if (PlanNodes.isPlumbing(plan) || plan instanceof CommandResultExec) {
      place.stage().add(Source.of(plan), "");
      if (plan instanceof DataWritingCommandExec command) {
        commands.put(PlanNodes.operatorOf(command), command);
      }
      planningIsOver &= !(plan instanceof AdaptiveSparkPlanExec adaptive) || adaptive.isFinalPlan();
      boolean isTransition =
          plan instanceof HalleyTransition || plan instanceof ColumnarToRowTransition;
      String name = transition == null && isTransition ? plan.nodeName() : transition;
      inputs(plan).forEach(input -> visit(input, place, name));
      return;
    }
    Kind kind = PlanTags.isNative(plan) ? Kind.NATIVE : Kind.SPARK;
    Place below = outline.connect(place, edge(plan, kind), transition);
    Integer earlier = ids.get(plan);
    if (earlier == null) {
      operator(plan, kind, below);
    } else {
      outline.reuse(below, earlier);
    }
  }

  private void operator(SparkPlan plan, Kind kind, Place place) {
    converted |= plan instanceof HalleyExec;
    // A cache's scan stays Spark's node on either engine, so it is no evidence.
    hasEvidence |= kind == Kind.NATIVE && !(plan instanceof InMemoryTableScanExec);
    SparkPlan spark = PlanNodes.sparkNode(plan);
    Node node =
        outline.add(
            place,
            kind,
            wording.name(spark),
            wording.description(commands.getOrDefault(plan, spark)),
            kind == Kind.SPARK
                ? absence.map(List::of).orElseGet(() -> wording.reasons(PlanTags.reasons(plan)))
                : List.of(),
            wording.dispatched(PlanTags.dispatched(plan)));
    ids.put(plan, node.id());
    StageMetrics stage = outline.locate(node, place, plan instanceof Exchange, Source.of(plan));
    Place inputs = new Place(edge(plan, kind), node.children(), stage);
    inputs(plan).forEach(input -> visit(input, inputs, null));
    if (spark instanceof InMemoryTableScanExec scan && CacheFills.fills(scan)) {
      visit(scan.relation().cachedPlan(), Place.apart(node.children()), null);
    }
    Scala.list(spark.subqueries())
        .forEach(query -> visit(query, Place.apart(node.subqueries()), null));
  }

  /** The engine whose form of rows an operator takes and gives. A native write has Spark's. */
  private static Kind edge(SparkPlan plan, Kind kind) {
    return kind == Kind.NATIVE && Registry.get().readsRows(plan) ? Kind.SPARK : kind;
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
