package dev.halley.exec;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.execution.BaseLimitExec;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * What Spark's whole-stage code would do with a plan. It decides which values Spark computes, and
 * so which errors it raises: a column is computed where it is first read, and not where it is
 * defined.
 */
public final class GeneratedCode {
  /** The operators that take a column on without reading it. */
  private static final List<Class<?>> CARRIERS =
      List.of(
          ProjectExec.class,
          FilterExec.class,
          BaseLimitExec.class,
          SampleExec.class,
          BroadcastHashJoinExec.class,
          BroadcastNestedLoopJoinExec.class);

  private GeneratedCode() {}

  /** Whether Spark would make the operator part of a stage of generated code. */
  public static boolean covers(SparkPlan operator) {
    SQLConf conf = operator.conf();
    return PlanNodes.sparkNode(operator) instanceof CodegenSupport code
        && conf.wholeStageEnabled()
        && !isOff(conf)
        && code.supportCodegen()
        && !operator.expressions().exists(each -> each.exists(GeneratedCode::isInterpreted))
        && !WholeStageCodegenExec.isTooManyFields(conf, operator.schema())
        && !operator
            .children()
            .exists(child -> WholeStageCodegenExec.isTooManyFields(conf, child.schema()));
  }

  /** Whether {@code consumer} may get columns from {@code input} that are yet to be computed. */
  public static boolean takesLate(SparkPlan consumer, SparkPlan input) {
    return takesLate(consumer) && givesLate(input);
  }

  /** Whether the operator may take columns that are yet to be computed. */
  public static boolean takesLate(SparkPlan operator) {
    return isCarrier(operator) && covers(operator);
  }

  /** Whether the operator may give such columns. */
  public static boolean givesLate(SparkPlan operator) {
    return (isCarrier(operator) || !definitions(operator).isEmpty()) && covers(operator);
  }

  /** The columns of an operator that leaves computing them to the first reader. */
  public static List<NamedExpression> definitions(SparkPlan operator) {
    SparkPlan node = PlanNodes.sparkNode(operator);
    if (node instanceof HashAggregateExec aggregate && aggregate.groupingExpressions().nonEmpty()) {
      return Scala.list(aggregate.resultExpressions());
    }
    return node instanceof ProjectExec project ? Scala.list(project.projectList()) : List.of();
  }

  static boolean isOff(SQLConf conf) {
    return conf.getConfString(SQLConf.CODEGEN_FACTORY_MODE().key()).equalsIgnoreCase("NO_CODEGEN");
  }

  private static boolean isCarrier(SparkPlan operator) {
    return CARRIERS.stream().anyMatch(carrier -> carrier.isInstance(PlanNodes.sparkNode(operator)));
  }

  private static Object isInterpreted(Expression expression) {
    return expression instanceof CodegenFallback && !(expression instanceof LeafExpression);
  }
}
