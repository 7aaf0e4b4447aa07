package dev.halley.report;

import static java.util.stream.Collectors.joining;

import dev.halley.report.Node.Kind;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Writes a report for people: a summary, the root causes with their remedies, and the plan. */
public final class ReportText {
  private static final int GUTTER = 12;

  /** These reasons tell of something broken, which somebody should mend. */
  private static final Set<Reason.Code> FAULTS =
      EnumSet.of(
          Reason.Code.DISABLED, Reason.Code.SERDE, Reason.Code.INTERNAL, Reason.Code.UNEXPLAINED);

  /** Where EXPLAIN cuts an operator's arguments. Spark's own tree above it has them whole. */
  static final int SHORT_LINES = 90;

  private final Report report;
  private final int width;
  private final List<RootCause> causes;
  private final StringBuilder text = new StringBuilder();

  ReportText(Report report, int width) {
    this.report = report;
    this.width = width;
    this.causes = report.rootCauses();
  }

  /** What to do about a reason, if anything can be done. */
  public static Optional<String> fix(Reason reason) {
    if (reason.remedy() instanceof Remedy.Set set) {
      return Optional.of(
          "set "
              + set.key()
              + "="
              + set.value()
              + (set.risk().isEmpty() ? "" : " (risk: " + set.risk() + ")"));
    } else if (reason.remedy() instanceof Remedy.Cast cast) {
      return Optional.of(
          "cast "
              + (reason.argument() == null ? "it" : reason.argument())
              + " to "
              + cast.type()
              + ", if that type can hold its values");
    } else if (reason.remedy() instanceof Remedy.Advice advice) {
      return Optional.of(advice.text());
    }
    return Optional.empty();
  }

  /** What to add below a cause for which no reason has a fix, so that nobody hunts for one. */
  public static Optional<String> noFix(List<Reason> cause) {
    return cause.stream()
            .allMatch(reason -> reason.remedy() == null && !FAULTS.contains(reason.code()))
        ? Optional.of("Nothing needs doing: this part runs as it does without Halley.")
        : Optional.empty();
  }

  static String cause(List<Reason> reasons) {
    return reasons("  ", reasons) + noFix(reasons).map(line -> "    " + line + "\n").orElse("");
  }

  static String summary(Report report) {
    if (report.nodes().isEmpty()) {
      return "This is a command, with no operators for Halley to run. Any query that it starts has a report of its own.";
    }
    return counts(report)
        + (report.explainOnly()
            ? ". All run on Spark, because spark.halley.explainOnly is on."
            : ".");
  }

  static String counts(Report report) {
    int transitions = report.ofKind(Kind.TO_ARROW).size() + report.ofKind(Kind.TO_ROWS).size();
    int nativeOperators = report.nativeOperators().size();
    String verb = nativeOperators == 1 || report.operatorCount() == 1 ? "is" : "are";
    return nativeOperators
        + " of "
        + count(report.operatorCount(), "operator")
        + " "
        + (report.explainOnly() ? "would be" : verb)
        + " native, with "
        + count(report.dispatched().size(), "dispatched expression")
        + " and "
        + count(transitions, "row/column transition");
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** A line for each reason, and one for its remedy. */
  private static String reasons(String margin, List<Reason> reasons) {
    StringBuilder lines = new StringBuilder();
    for (Reason reason : reasons) {
      lines.append(margin).append("- ").append(reason.message()).append('\n');
      fix(reason).ifPresent(fix -> lines.append(margin).append("  Fix: ").append(fix).append('\n'));
    }
    return lines.toString();
  }

  String causesAndPlan() {
    for (int i = 0; i < causes.size(); i++) {
      RootCause cause = causes.get(i);
      text.append("\nCause ")
          .append(i + 1)
          .append(" keeps ")
          .append(named(cause.operators()))
          .append(" on Spark");
      text.append(
          cause.followers().isEmpty()
              ? ""
              : ", and with that " + count(cause.followers().size(), "more operator"));
      text.append(":\n").append(cause(cause.reasons()));
    }
    if (!report.nodes().isEmpty()) {
      text.append('\n');
      tree(report.node(1), "", "");
    }
    return text.toString();
  }

  /**
   * Draws a node and what lies below it.
   *
   * @param branch what precedes the node's name
   * @param trunk what precedes every line below it
   */
  private void tree(Node node, String branch, String trunk) {
    boolean reused = node.kind() == Kind.REUSED;
    String engine =
        node.kind() == Kind.NATIVE ? "native" : node.kind() == Kind.SPARK ? "SPARK" : "";
    String description =
        reused ? named(node.children()) : StringUtils.abbreviate(node.description(), width);
    String gutter =
        StringUtils.leftPad(Integer.toString(node.id()), 3) + " " + StringUtils.rightPad(engine, 7);
    text.append((gutter + " " + branch + node.name() + " " + description).stripTrailing())
        .append('\n');
    if (reused) {
      return;
    }
    List<Integer> children = node.children();
    notes(
        node,
        " ".repeat(GUTTER)
            + trunk
            + (children.isEmpty() && node.subqueries().isEmpty() ? "   " : "|  "));
    for (int id : node.subqueries()) {
      tree(report.node(id), trunk + ":- subquery: ", trunk + ":  ");
    }
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      tree(
          report.node(children.get(i)),
          trunk + (last ? "+- " : ":- "),
          trunk + (last ? "   " : ":  "));
    }
  }

  private void notes(Node node, String margin) {
    for (int i = 0; i < causes.size(); i++) {
      if (causes.get(i).operators().contains(node.id())) {
        text.append(margin)
            .append("cause ")
            .append(i + 1)
            .append(": ")
            .append(causes.get(i).reasons().get(0).subject())
            .append('\n');
      }
    }
    for (Reason reason : node.reasons()) {
      if (Node.isConsequence(reason)) {
        text.append(margin).append(reason.detail());
        text.append(node.causedBy().isEmpty() ? "" : ": see " + named(node.causedBy()))
            .append('\n');
      }
    }
    node.dispatched().stream()
        .distinct()
        .forEach(
            expression -> {
              text.append(margin)
                  .append("dispatched to Spark's code: ")
                  .append(expression.function())
                  .append('\n');
              text.append(reasons(margin, expression.reasons()));
            });
  }

  private String named(List<Integer> ids) {
    int shown = 4;
    return ids.stream()
            .limit(shown)
            .map(id -> report.node(id).name() + " (" + id + ")")
            .collect(joining(", "))
        + (ids.size() > shown ? " and " + (ids.size() - shown) + " others" : "");
  }
}
