package dev.halley.report;

import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.serde.Reason;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Where each operator of one query runs, and why. EXPLAIN, the event log and the UI all show this.
 *
 * @param explainOnly whether the query runs on Spark, and this is only what Halley would do
 * @param nodes the plan from its root down, each node before its inputs; none for a command
 */
public record Report(boolean explainOnly, List<Node> nodes) {
  /** The report of a query: of its final plan if it has run, and of its first plan otherwise. */
  public static Report of(Dataset<?> query) {
    return of(query.queryExecution().executedPlan());
  }

  public static Report of(SparkPlan plan) {
    return new PlanReader(plan).report();
  }

  /** Reads what {@link #toJson} wrote, in this release or an earlier one. */
  public static Report fromJson(String json) {
    return ReportJson.read(ReportJson.parse(json), Report.class);
  }

  public String toJson() {
    return ReportJson.write(this).toString();
  }

  public Node node(int id) {
    return nodes.get(id - 1);
  }

  public List<Node> nativeOperators() {
    return ofKind(Node.Kind.NATIVE);
  }

  public List<Node> sparkOperators() {
    return ofKind(Node.Kind.SPARK);
  }

  /** How many operators there are, on either engine. */
  public int operatorCount() {
    return nativeOperators().size() + sparkOperators().size();
  }

  /** What keeps operators on Spark, starting with the cause that keeps the most. */
  public List<RootCause> rootCauses() {
    return RootCause.in(this);
  }

  /** The reasons of all the operators that stay on Spark, consequences included. */
  public List<Reason> fallbackReasons() {
    return nodes.stream().flatMap(node -> node.reasons().stream()).distinct().toList();
  }

  public List<Dispatched> dispatched() {
    return nodes.stream().flatMap(node -> node.dispatched().stream()).toList();
  }

  /**
   * Throws an {@link AssertionError} that holds the report if an operator stays on Spark. So does a
   * command, whose queries this report cannot vouch for.
   */
  public void assertNative() {
    if (nodes.isEmpty() || !sparkOperators().isEmpty()) {
      throw new AssertionError("The query does not stay native. " + this);
    }
  }

  /** One line with the counts. */
  public String summary() {
    return ReportText.summary(this);
  }

  List<Node> ofKind(Node.Kind kind) {
    return nodes.stream().filter(node -> node.kind() == kind).toList();
  }

  /** The report as EXPLAIN shows it. */
  @Override
  public String toString() {
    return summary() + "\n" + new ReportText(this, ReportText.SHORT_LINES).causesAndPlan();
  }
}
