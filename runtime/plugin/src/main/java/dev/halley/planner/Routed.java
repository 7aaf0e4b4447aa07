package dev.halley.planner;

import dev.halley.exec.Scala;
import dev.halley.serde.Inputs;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Where the planner sends one expression, asked without an operator around it. */
public record Routed(Place place, List<Reason> reasons) {
  /** From the best to the worst. */
  public enum Place {
    NATIVE,
    DISPATCHED,
    SPARK
  }

  public static Routed of(Expression node, Settings settings) {
    ExpressionRouter router = new ExpressionRouter(Registry.get(), settings);
    var input = Inputs.expressionsOver(Scala.list(node.references().toSeq()), List.of(node));
    if (router.route(input, Scope.MERGED) instanceof Conversion.Refused<?> refused) {
      return new Routed(Place.SPARK, refused.reasons());
    }
    return router.dispatched().isEmpty()
        ? new Routed(Place.NATIVE, List.of())
        : new Routed(Place.DISPATCHED, router.dispatched().get(0).reasons());
  }

  public boolean isBetterThan(Routed other) {
    return place.compareTo(other.place) < 0;
  }
}
