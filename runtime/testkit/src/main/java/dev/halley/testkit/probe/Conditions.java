package dev.halley.testkit.probe;

import static java.util.stream.Collectors.joining;

import dev.halley.annotations.SqlType;
import dev.halley.kernels.Kernels;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.declared.Declarations;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Parameter;
import dev.halley.serde.declared.Restriction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What keeps a node from running natively although its types are declared, in words. */
public final class Conditions {
  private Conditions() {}

  public static List<String> of(NodeSerde<?, ?> serde) {
    Declarations declared = serde.declarations();
    Set<String> conditions = new LinkedHashSet<>();
    for (Overload overload : declared.overloads()) {
      for (int i = 0; i < overload.parameters().size(); i++) {
        if (overload.parameter(i).shape() == Parameter.Shape.CONSTANT) {
          conditions.add("argument " + (i + 1) + " must be a constant");
        }
      }
      if (!overload.modes().equals(declared.modes())) {
        conditions.add(typesOf(overload) + " runs natively only in the modes " + overload.modes());
      }
    }
    for (Restriction restriction : declared.restrictions()) {
      if (!restriction.refuses()) {
        String types = restriction.types().isEmpty() ? "" : " for " + spelled(restriction.types());
        conditions.add("without allowIncompatible" + types + ", since " + restriction.reason());
      } else if (!restriction.method().isEmpty()) {
        conditions.add(restriction.reason());
      }
    }
    if (declared.kernelRows().stream().anyMatch(row -> Kernels.DECLINING.contains(row.kernel()))) {
      conditions.add(
          "Spark's code answers for a row with an odd value, though the call counts as native");
    }
    return List.copyOf(conditions);
  }

  private static String typesOf(Overload overload) {
    return overload.parameters().stream()
        .map(parameter -> spelled(parameter.types()))
        .collect(joining(", ", "(", ")"));
  }

  private static String spelled(Set<SqlType> types) {
    return types.stream().map(SqlType::spelling).collect(joining(" or "));
  }
}
