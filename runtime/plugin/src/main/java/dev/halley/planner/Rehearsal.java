package dev.halley.planner;

import dev.halley.engine.Resolver;
import dev.halley.exec.Scala;
import dev.halley.proto.Conversion.Role;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.Constant;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.GeneratorSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.WindowSerde;
import dev.halley.serde.internal.Wire;
import dev.halley.types.Types;
import dev.halley.types.WireValues;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/**
 * What a serde makes of one node when each argument is a column or a literal. The compiler cannot
 * know a node's exact types, so the planner holds this against the engine before it commits.
 */
public final class Rehearsal {
  private final FunctionSerde<?> serde;
  private final Expression node;
  private final List<Input.Slot> slots;
  private final List<Expr> leaves = new ArrayList<>();
  private final Expr root;

  /** The slots of {@code conversion} must have carried types. */
  public Rehearsal(FunctionSerde<?> serde, Expression node, Input<Expr> conversion) {
    this.serde = serde;
    this.node = node;
    slots = conversion.slots();
    slots.forEach(slot -> leaves.add(leaf(slot.expression())));
    root = SerdeFailure.blaming(serde, () -> conversion.assemble(leaves));
  }

  /** A serde's support level, unless it throws or its conversion is at fault. */
  static SupportLevel<Expr> levelOf(FunctionSerde<?> serde, Expression node, Settings settings) {
    Optional<Reason> obstacle = OutsideKernels.obstacle(serde, node);
    if (obstacle.isPresent()) {
      return new SupportLevel.Unsupported<>(List.of(obstacle.get()));
    }
    try {
      SupportLevel<Expr> level =
          Switches.levelOf(serde, node, settings, Settings.EXPRESSION_INCOMPATIBLE);
      if (!(level instanceof SupportLevel.Compatible<Expr> compatible)
          || !hasCarriedSlots(compatible.conversion())) {
        return level;
      }
      String fault = new Rehearsal(serde, node, compatible.conversion()).fault().orElse(null);
      if (fault == null) {
        return level;
      }
      String detail = SerdeJar.describe(serde) + " " + fault;
      if (SerdeJar.isOwn(serde) && settings.get(Settings.STRICT)) {
        throw new IllegalStateException(detail);
      }
      return new SupportLevel.Unsupported<>(List.of(SerdeFailure.reason(node, detail)));
    } catch (SerdeFailure failure) {
      return new SupportLevel.Unsupported<>(List.of(Backstop.reasonFor(failure, node, settings)));
    }
  }

  public Expr root() {
    return root;
  }

  /** What is wrong with the conversion, to follow the serde's name. */
  public Optional<String> fault() {
    Optional<Reason> obstacle = OutsideKernels.obstacle(serde, node);
    if (obstacle.isPresent()) {
      return Optional.of("is disabled, because " + obstacle.get().detail());
    }
    if (!root.node().getType().equals(WireValues.type(node.dataType()))) {
      String found =
          leaves.contains(root)
              ? slots.get(leaves.indexOf(root)).expression().dataType().simpleString()
              : "a constant of another type";
      return Optional.of("gives " + found + " where Spark gives " + node.dataType().simpleString());
    }
    for (int i = 0; i < slots.size(); i++) {
      if (!slots.get(i).expression().deterministic()
          && uses(root, leaves.get(i), new IdentityHashMap<>()) > 1) {
        return Optional.of("uses a nondeterministic argument twice, which Spark evaluates once");
      }
    }
    if (serde instanceof ExpressionSerde<?> && !root.node().hasCall()) {
      return Optional.empty();
    }
    var conversion =
        dev.halley.proto.Conversion.newBuilder().setRole(role()).setExpression(root.flatten());
    if (serde instanceof AggregateSerde<?>) {
      for (AttributeReference buffer :
          Scala.list(((AggregateFunction) node).aggBufferAttributes())) {
        if (!Types.isCarried(buffer.dataType())) {
          return Optional.of("needs a buffer that the engine cannot hold");
        }
        conversion.addBuffers(WireValues.type(buffer.dataType()));
      }
    }
    return Resolver.misfit(conversion.build()).map(why -> "does not fit the engine: " + why);
  }

  private Role role() {
    if (serde instanceof AggregateSerde<?>) {
      return Role.AGGREGATE;
    }
    if (serde instanceof WindowSerde<?>) {
      return Role.WINDOW;
    }
    return serde instanceof GeneratorSerde<?> ? Role.GENERATOR : Role.SCALAR;
  }

  /** Another slot is refused for itself. */
  private static boolean hasCarriedSlots(Input<Expr> conversion) {
    return conversion.slots().stream()
        .allMatch(slot -> Types.isCarried(slot.expression().dataType()));
  }

  /** By how many paths a leaf is reached, up to two. */
  private static int uses(Expr from, Expr leaf, IdentityHashMap<Expr, Integer> known) {
    Integer count = known.get(from);
    if (count == null) {
      count =
          from == leaf
              ? 1
              : Math.min(
                  2, from.children().stream().mapToInt(child -> uses(child, leaf, known)).sum());
      known.put(from, count);
    }
    return count;
  }

  private static Expr leaf(Expression argument) {
    if (argument instanceof Literal literal) {
      return Exprs.literal(Constant.of(literal.value(), literal.dataType()).orElseThrow());
    }
    Expr column = Wire.column(0, argument.dataType());
    return argument instanceof LambdaFunction
        ? Wire.lambda(List.of(), column, argument.dataType())
        : column;
  }
}
