package dev.halley.report;

import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.serde.Reason;
import java.util.List;

/**
 * One line of a reported plan.
 *
 * @param id its place in {@link Report#nodes()}, counted from one
 * @param description what Spark prints after the name, redacted
 * @param children its inputs, or the plan that fills its cache; for a reused plan, the node that is
 *     reused
 * @param subqueries the plans that its expressions run
 * @param reasons why it stays on Spark
 * @param causedBy the operators at fault, when it stays on Spark for its input or its partner
 * @param dispatched the expressions that Spark's code evaluates inside a native operator
 */
public record Node(
    int id,
    Kind kind,
    String name,
    String description,
    List<Integer> children,
    List<Integer> subqueries,
    List<Reason> reasons,
    List<Integer> causedBy,
    List<Dispatched> dispatched) {

  /** What a node is. The names appear in saved reports, so they never change. */
  public enum Kind {
    /** An operator that runs in Halley's engine. */
    NATIVE,
    /** An operator that stays on Spark. */
    SPARK,
    /** The transition from Spark's rows to Arrow batches. */
    TO_ARROW,
    /** The transition from Arrow batches to Spark's rows. */
    TO_ROWS,
    /** A second use of an exchange or a subquery. */
    REUSED
  }

  /** The reasons that lie in this operator, and do not follow from another one's. */
  public List<Reason> blockers() {
    return reasons.stream().filter(reason -> !isConsequence(reason)).toList();
  }

  boolean isOperator() {
    return kind == Kind.NATIVE || kind == Kind.SPARK;
  }

  static boolean isConsequence(Reason reason) {
    return reason.code() == Reason.Code.INPUT || reason.code() == Reason.Code.PARTNER;
  }
}
