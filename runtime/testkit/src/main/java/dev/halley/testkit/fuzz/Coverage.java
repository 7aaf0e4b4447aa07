package dev.halley.testkit.fuzz;

import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;

/**
 * Where each of Spark's built-in scalar functions runs, found by running its documented examples on
 * both engines, with columns in place of the arguments.
 *
 * @param differences the examples on which the engines disagree
 */
public record Coverage(List<Function> functions, List<Difference> differences) {
  /** Where a function runs. */
  public enum Route {
    /** An example's operator stays on Spark. */
    SPARK,
    /** Every example keeps its operator native, and at least one needs only kernels. */
    KERNEL,
    /** Every example keeps its operator native, with the dispatcher's help. */
    DISPATCHER,
    /** Spark replaces the call by a constant. */
    CONSTANT,
    /** It has no example that is a call on the values of one row. */
    UNTRIED
  }

  /**
   * One name in Spark's registry.
   *
   * @param implementation the class behind it, which its aliases share
   * @param reasons why it is dispatched or left to Spark
   */
  public record Function(String name, String implementation, Route route, List<Reason> reasons) {}

  /** Runs the examples in a session that has Halley on. */
  public static Coverage measure(SparkSession spark) {
    Rig rig = new Rig(spark);
    Examples examples = new Examples(rig.spark());
    Coverage coverage = new Coverage(new ArrayList<>(), new ArrayList<>());
    for (ExpressionInfo function : Examples.scalarFunctions()) {
      List<Function> outcomes = new ArrayList<>();
      for (Form form : examples.of(function)) {
        coverage.run(function, form, rig).ifPresent(outcomes::add);
      }
      coverage.functions.add(
          outcomes.stream()
              .min(Comparator.comparing(Function::route))
              .orElse(outcome(function, Route.UNTRIED, List.of())));
    }
    return coverage;
  }

  public List<Function> on(Route route) {
    return functions.stream().filter(function -> function.route() == route).toList();
  }

  /** How many names keep their operator native. */
  public int keptNative() {
    return functions.size() - on(Route.SPARK).size() - on(Route.UNTRIED).size();
  }

  /** How many functions run on kernels, not counting aliases. */
  public long onKernels() {
    return on(Route.KERNEL).stream().map(Function::implementation).distinct().count();
  }

  private Optional<Function> run(ExpressionInfo function, Form form, Rig rig) {
    Optional<Function> outcome =
        form.withMostColumns(rig).map(planned -> run(function, planned.query()));
    boolean dispatched = outcome.filter(each -> each.route() == Route.DISPATCHER).isPresent();
    if (!dispatched || form.samples().size() < 2) {
      return outcome;
    }
    // A pattern or a format is nearly always a constant, and a kernel may need it to be one.
    return form.withColumns(rig, hole -> hole == 0)
        .map(Form.Planned::query)
        .filter(query -> route(query) == Route.KERNEL)
        .map(query -> run(function, query))
        .or(() -> outcome);
  }

  private Function run(ExpressionInfo function, Rig.Query query) {
    Difference.find(query).ifPresent(differences::add);
    List<Reason> reasons = new ArrayList<>(query.fallbackReasons());
    query.dispatched().forEach(dispatched -> reasons.addAll(dispatched.reasons()));
    return outcome(function, route(query), reasons);
  }

  private static Route route(Rig.Query query) {
    if (!query.fallbackReasons().isEmpty()) {
      return Route.SPARK;
    } else if (!query.dispatched().isEmpty()) {
      return Route.DISPATCHER;
    }
    boolean readsColumn = query.expressions().stream().anyMatch(Attribute.class::isInstance);
    return readsColumn ? Route.KERNEL : Route.CONSTANT;
  }

  private static Function outcome(ExpressionInfo function, Route route, List<Reason> reasons) {
    return new Function(function.getName(), function.getClassName(), route, reasons);
  }
}
