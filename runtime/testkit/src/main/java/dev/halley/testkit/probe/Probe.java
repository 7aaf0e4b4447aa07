package dev.halley.testkit.probe;

import dev.halley.annotations.EvalMode;
import dev.halley.planner.Rehearsal;
import dev.halley.serde.Expr;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.Input;
import dev.halley.serde.Reason;
import dev.halley.serde.SupportLevel;
import dev.halley.serde.declared.Overload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;

/**
 * Converts each combination of types that one serde declares and Spark accepts, and holds each
 * conversion against the engine.
 */
final class Probe {
  private final Set<String> faults = new LinkedHashSet<>();
  private final Set<EvalMode> modes = EnumSet.of(EvalMode.LEGACY);
  private int converted;

  /**
   * The faults of some serdes, on the nodes that the examples give. Each is an item of a SELECT.
   */
  static List<String> faultsOf(
      Collection<FunctionSerde<?>> serdes, SparkSession spark, List<String> examples) {
    Specimens specimens = new Specimens(spark, examples, List::of);
    return serdes.stream()
        .flatMap(serde -> new Probe(serde, specimens.of(serde)).faults().stream())
        .toList();
  }

  /** Runs the probe. */
  Probe(FunctionSerde<?> serde, List<Specimen> specimens) {
    List<Specimen> accepted =
        specimens.stream().filter(each -> each.conversion().isPresent()).toList();
    accepted.forEach(this::convert);
    List<Overload> overloads = serde.declarations().overloads();
    for (int i = 0; i < overloads.size(); i++) {
      int before = converted;
      vary(overloads.get(i), accepted);
      if (converted == before) {
        faults.add(serde.getClassName() + ": no example reaches overload " + (i + 1));
      }
    }
    if (!modes.containsAll(serde.declarations().modes())) {
      faults.add(serde.getClassName() + ": the examples reach only the modes " + modes);
    }
  }

  Set<String> faults() {
    return faults;
  }

  int converted() {
    return converted;
  }

  private void vary(Overload overload, List<Specimen> specimens) {
    Set<List<Object>> shapes = new HashSet<>();
    List<DataType> results = Combinations.ofResults(overload);
    for (Specimen specimen : specimens) {
      List<Integer> positions = positionsOfArguments(specimen);
      if (!overload.takes(positions.size()) || shapes.contains(shapeOf(specimen))) {
        continue;
      }
      int before = converted;
      for (List<DataType> arguments : Combinations.ofArguments(overload, positions.size())) {
        List<DataType> types = childTypes(specimen, positions, arguments).orElse(null);
        if (types == null) {
          continue;
        }
        if (results.isEmpty()) {
          Nodes.withChildTypes(specimen.node(), types).map(specimen::with).ifPresent(this::convert);
        }
        for (DataType result : results) {
          Nodes.withResult(specimen.node(), types, result)
              .map(specimen::with)
              .ifPresent(this::convert);
        }
      }
      // A predicate may refuse every variation of one specimen, and take those of its like.
      if (converted > before) {
        shapes.add(shapeOf(specimen));
      }
    }
  }

  /** Empty if an argument that is no child, and so cannot be changed, has another type. */
  private static Optional<List<DataType>> childTypes(
      Specimen specimen, List<Integer> positions, List<DataType> arguments) {
    List<Input.Slot> slots = specimen.conversion().orElseThrow().slots();
    List<DataType> types = new ArrayList<>(Nodes.childTypes(specimen.node()));
    for (int i = 0; i < arguments.size(); i++) {
      if (positions.get(i) >= 0) {
        types.set(positions.get(i), arguments.get(i));
      } else if (!slots.get(i).expression().dataType().sameType(arguments.get(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(types);
  }

  /**
   * Where each of the serde's arguments is among the node's children, or -1 if it is none of them.
   */
  private static List<Integer> positionsOfArguments(Specimen specimen) {
    List<Expression> children = Nodes.children(specimen.node());
    return specimen.conversion().orElseThrow().slots().stream()
        .map(
            slot ->
                IntStream.range(0, children.size())
                    .filter(i -> children.get(i) == slot.expression())
                    .findFirst()
                    .orElse(-1))
        .toList();
  }

  /** Two specimens that agree in this would give the same nodes. */
  private static List<Object> shapeOf(Specimen specimen) {
    List<Boolean> constants =
        Nodes.children(specimen.node()).stream().map(Literal.class::isInstance).toList();
    return List.of(constants, positionsOfArguments(specimen), specimen.modes());
  }

  /** A predicate may refuse a declared combination, but the check of its types must not. */
  private void convert(Specimen specimen) {
    Optional<Input<Expr>> input = specimen.conversion();
    if (input.isPresent()) {
      Rehearsal rehearsal = new Rehearsal(specimen.serde(), specimen.node(), input.get());
      rehearsal.fault().ifPresent(fault -> faults.add(specimen + ": its serde " + fault));
      modes.addAll(Specimen.modesOf(rehearsal));
      converted++;
    } else {
      ((SupportLevel.Unsupported<Expr>) specimen.supportLevel())
          .reasons().stream()
              .filter(reason -> reason.code() == Reason.Code.TYPE)
              .forEach(reason -> faults.add(specimen + ": " + reason.message()));
    }
  }
}
