package dev.halley.testkit.probe;

import dev.halley.annotations.EvalMode;
import dev.halley.planner.Rehearsal;
import dev.halley.planner.Routed;
import dev.halley.serde.Expr;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A node that Spark accepts, whose children are columns, constants, or lambdas of a column. */
record Specimen(FunctionSerde<?> serde, Expression node, Settings settings) {
  Specimen with(Expression other) {
    return new Specimen(serde, other, settings);
  }

  @SuppressWarnings("unchecked") // The registry found the serde by the node's class.
  SupportLevel<Expr> supportLevel() {
    return ((FunctionSerde<Expression>) serde).getSupportLevel(node, settings);
  }

  Optional<Input<Expr>> conversion() {
    SupportLevel<Expr> level = supportLevel();
    if (level instanceof SupportLevel.Incompatible<Expr> incompatible) {
      return Optional.of(incompatible.conversion());
    }
    return level instanceof SupportLevel.Compatible<Expr> compatible
        ? Optional.of(compatible.conversion())
        : Optional.empty();
  }

  /** The modes of its calls; none if it is refused. */
  Set<EvalMode> modes() {
    return conversion()
        .map(input -> new Rehearsal(serde, node, input))
        .map(Specimen::modesOf)
        .orElse(Set.of());
  }

  static Set<EvalMode> modesOf(Rehearsal rehearsal) {
    return rehearsal.root().flatten().getNodesList().stream()
        .filter(each -> each.hasCall())
        .map(each -> EvalMode.valueOf(each.getCall().getMode().name()))
        .collect(Collectors.toSet());
  }

  Routed route() {
    return Routed.of(node, settings);
  }

  @Override
  public String toString() {
    return serde.getClassName()
        + Nodes.childTypes(node).stream().map(type -> type.simpleString()).toList()
        + " -> "
        + node.dataType().simpleString();
  }
}
