package dev.halley.serde;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Why a node does not run natively. It is data until it is shown.
 *
 * @param subject the function's SQL name, the operator's name, or the user's operation
 * @param argument the argument at fault, counted from one, or the column's name
 * @param type the type found there
 * @param detail the explanation; it never holds a value from the query
 */
public record Reason(
    Code code,
    String subject,
    @Nullable String argument,
    @Nullable String type,
    String detail,
    @Nullable Remedy remedy)
    implements Serializable {

  /** The kinds of reason. Their names appear in saved reports, so they never change. */
  public enum Code {
    /** No serde claims the node. */
    NO_SERDE,
    /** An argument, key, column or result has a type that the serde does not declare. */
    TYPE,
    /** A condition that the serde declares is not met. */
    CONDITION,
    /** The native result may differ from Spark's. */
    INCOMPATIBLE,
    /** A setting turned it off. */
    DISABLED,
    /** The dispatcher cannot run it either. */
    NOT_DISPATCHED,
    /** It is past one of Halley's limits. */
    LIMIT,
    /** Its input comes from Spark, and converting that would cost more than it saves. */
    INPUT,
    /** It must run on the same engine as another operator, which stays on Spark. */
    PARTNER,
    /** The serde threw, or made a conversion that cannot be right. */
    SERDE,
    /** Halley itself failed while it planned the node. */
    INTERNAL,
    /** Nothing recorded a reason. Strict mode throws instead. */
    UNEXPLAINED
  }

  /** A reason about {@code node}, an expression or an operator. */
  public static Reason of(Code code, Object node, String detail) {
    return new Reason(code, nameOf(node), null, null, detail, null);
  }

  public Reason at(String argument, DataType type) {
    return new Reason(code, subject, argument, type.simpleString(), detail, remedy);
  }

  public Reason remediedBy(@Nullable Remedy remedy) {
    return new Reason(code, subject, argument, type, detail, remedy);
  }

  /** The reason as one sentence, without its remedy. */
  public String message() {
    if (code == Code.UNEXPLAINED) {
      return subject + " " + detail;
    }
    String place = argument == null ? "" : argument + " is " + type + ", and ";
    return subject + ": " + place + detail;
  }

  /** What users call a node. */
  public static String nameOf(Object node) {
    if (node instanceof SparkPlan plan) {
      return plan.getClass().getSimpleName().replaceFirst("Exec$", "");
    }
    return FunctionNames.of((Expression) node);
  }
}
