package dev.halley.testkit.fuzz;

import dev.halley.exec.Scala;
import dev.halley.planner.Registry;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Settings;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.declared.Overload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.Literal;

/** Learns which SQL reaches which serde, by planning examples and looking at their nodes. */
final class Targets {
  private final Rig rig;
  private final Dice dice;
  private final List<Target> found = new ArrayList<>();

  private Targets(Rig rig, Dice dice) {
    this.rig = rig;
    this.dice = dice;
  }

  /** The targets that the examples of the chosen functions reach. */
  static List<Target> find(Rig rig, Dice dice, Predicate<String> functions) {
    Examples examples = new Examples(rig.spark());
    List<Form> forms = new ArrayList<>();
    Set<List<Object>> shapes = new HashSet<>();
    for (ExpressionInfo function : Examples.scalarFunctions()) {
      if (functions.test(function.getName()) && shapes.add(List.of(function.getClassName()))) {
        examples.of(function).stream().filter(form -> shapes.add(shape(form))).forEach(forms::add);
      }
    }
    MoreExamples.forFuzzing().stream()
        .filter(example -> functions.test(example.getKey()))
        .forEach(
            example -> examples.form(example.getKey(), example.getValue()).ifPresent(forms::add));
    return of(forms, rig, dice);
  }

  /** The targets that these calls reach. */
  static List<Target> ofExamples(Rig rig, Dice dice, List<String> calls) {
    Examples examples = new Examples(rig.spark());
    return of(
        calls.stream()
            .flatMap(call -> examples.form(call.split("\\(", 2)[0].strip(), call).stream())
            .toList(),
        rig,
        dice);
  }

  private static List<Target> of(List<Form> forms, Rig rig, Dice dice) {
    Targets targets = new Targets(rig, dice);
    forms.forEach(targets::explore);
    return targets.found;
  }

  /** The serde of a node, if it has a native route at all. */
  static Optional<ExpressionSerde<?>> nativeSerde(Expression node) {
    return Registry.get()
        .function(node)
        .filter(serde -> serde instanceof ExpressionSerde<?>)
        .filter(serde -> !serde.declarations().overloads().isEmpty())
        .map(serde -> (ExpressionSerde<?>) serde);
  }

  private static List<Object> shape(Form form) {
    return List.of(
        form.pieces(), form.samples().stream().map(each -> each.type().typeName()).toList());
  }

  /** A serde may want a constant where Spark does not, so a refusal earns a second look. */
  private void explore(Form form) {
    Optional<Form.Planned> planned = form.withMostColumns(rig);
    boolean accepted = planned.map(this::addTargets).orElse(true);
    if (form.samples().size() > 1 && (!accepted || form.function().matches("in|like"))) {
      form.withColumns(rig, hole -> hole == 0).ifPresent(this::addTargets);
      if (!accepted) {
        int last = form.samples().size() - 1;
        form.withColumns(rig, hole -> hole == last).ifPresent(this::addTargets);
      }
    }
  }

  /** Returns whether every serde with a native route took its node. */
  private boolean addTargets(Form.Planned planned) {
    boolean allAccepted = true;
    for (Expression node : planned.query().expressions()) {
      boolean incidental =
          node instanceof Alias
              || node instanceof Literal
              || (node instanceof Cast && !planned.call().form().function().equals("cast"));
      ExpressionSerde<?> serde = incidental ? null : nativeSerde(node).orElse(null);
      if (serde == null) {
        continue;
      }
      Optional<List<Expression>> accepted = acceptedArguments(serde, node);
      allAccepted &= accepted.isPresent();
      List<Integer> holes =
          accepted.orElse(Scala.list(node.children())).stream()
              .map(argument -> holeOf(argument, planned.call()))
              .toList();
      for (Overload overload : serde.declarations().overloads()) {
        if (overload.takes(holes.size())) {
          found.add(new Target(serde.key(), overload, planned.call(), holes, dice));
        }
      }
    }
    return allAccepted;
  }

  @SuppressWarnings("unchecked") // The registry found the serde by the node's class.
  private Optional<List<Expression>> acceptedArguments(ExpressionSerde<?> serde, Expression node) {
    Settings settings = new Settings(rig.spark().sessionState().conf());
    return ((ExpressionSerde<Expression>) serde).getSupportLevel(node, settings)
            instanceof SupportLevel.Compatible<?> compatible
        ? Optional.of(compatible.conversion().slots().stream().map(Input.Slot::expression).toList())
        : Optional.empty();
  }

  private static int holeOf(Expression argument, Term.Call call) {
    if (argument instanceof Cast cast) {
      return holeOf(cast.child(), call);
    }
    if (argument instanceof Attribute column && column.name().matches("c\\d+")) {
      Term source = call.columns().get(Integer.parseInt(column.name().substring(1)));
      for (int hole = 0; hole < call.arguments().size(); hole++) {
        if (call.arguments().get(hole) == source) {
          return hole;
        }
      }
    }
    return Target.NO_HOLE;
  }
}
