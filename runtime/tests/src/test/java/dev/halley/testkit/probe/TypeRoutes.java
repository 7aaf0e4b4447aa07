package dev.halley.testkit.probe;

import dev.halley.annotations.SqlType;
import dev.halley.planner.Routed;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ObjectType;

/**
 * The best route that a node gets for each type at one place. A type that Spark rejects has none.
 */
final class TypeRoutes {
  /**
   * A token, or a kind of its types.
   *
   * @param detail what a container holds, or {@code DECIMAL} again for a wide decimal
   */
  record Label(SqlType token, Optional<SqlType> detail) {
    Label plain() {
      return new Label(token, Optional.empty());
    }
  }

  private final Map<Label, Routed> routes =
      new TreeMap<>(
          Comparator.comparing(Label::token)
              .thenComparing(label -> label.detail().map(Enum::ordinal).orElse(-1)));

  private TypeRoutes() {}

  /** For the child at a position. */
  static TypeRoutes ofArgument(List<Specimen> specimens, int position) {
    TypeRoutes routes = new TypeRoutes();
    for (Specimen specimen : specimens) {
      List<DataType> types = Nodes.childTypes(specimen.node());
      if (position < types.size() && !(types.get(position) instanceof ObjectType)) {
        routes.vary(specimen, position, types.get(position));
      }
    }
    return routes;
  }

  /** For the targets of a cast. */
  static TypeRoutes ofResult(Specimen cast, DataType from) {
    TypeRoutes routes = new TypeRoutes();
    for (SqlType token : SampleTypes.TOKENS) {
      Label label = new Label(token, Optional.empty());
      routes.offer(
          label, cast, Nodes.withResult(cast.node(), List.of(from), SampleTypes.of(token)));
    }
    return routes;
  }

  /** Every token, and each kind of its types that takes a worse route than the best of them. */
  Map<Label, Routed> distinct() {
    Map<Label, Routed> distinct = new LinkedHashMap<>(routes);
    distinct
        .entrySet()
        .removeIf(
            entry ->
                entry.getKey().detail().isPresent()
                    && !routes.get(entry.getKey().plain()).isBetterThan(entry.getValue()));
    return distinct;
  }

  private void vary(Specimen specimen, int position, DataType own) {
    offer(new Label(Types.token(own), Optional.empty()), specimen, Optional.of(specimen.node()));
    for (SqlType token : tokensToTry(specimen, position)) {
      DataType sample = SampleTypes.of(token);
      boolean accepted =
          substitute(new Label(token, Optional.empty()), specimen, position, own, sample);
      if (accepted && token == SqlType.DECIMAL) {
        substitute(
            new Label(token, Optional.of(token)),
            specimen,
            position,
            own,
            SampleTypes.WIDE_DECIMAL);
      }
      if (!token.isContainer() || !(accepted || token == Types.token(own))) {
        continue;
      }
      for (SqlType member : SampleTypes.CARRIED) {
        DataType holder = SampleTypes.holding(token, SampleTypes.of(member));
        substitute(new Label(token, Optional.of(member)), specimen, position, own, holder);
      }
    }
  }

  /**
   * Spark makes some nodes only for the right types, and so gives them no check. For those, only
   * the declared types are tried, unless they are all that the engine carries.
   */
  private static Set<SqlType> tokensToTry(Specimen specimen, int position) {
    if (checksItsTypes(specimen.node())) {
      return SampleTypes.TOKENS;
    }
    Set<SqlType> declared = EnumSet.noneOf(SqlType.class);
    specimen.serde().declarations().overloads().stream()
        .filter(overload -> position < overload.parameters().size())
        .forEach(overload -> declared.addAll(overload.parameter(position).types()));
    return declared.containsAll(SampleTypes.CARRIED) ? SampleTypes.TOKENS : declared;
  }

  static boolean checksItsTypes(Expression node) {
    if (node instanceof StaticInvoke call) {
      return call.inputTypes().nonEmpty();
    }
    try {
      return !(node instanceof Invoke)
          && node.getClass().getMethod("checkInputDataTypes").getDeclaringClass()
              != Expression.class;
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }

  /** Changes one child's type, alone and with the types that may have to go with it. */
  private boolean substitute(
      Label label, Specimen specimen, int position, DataType from, DataType to) {
    Expression node = specimen.node();
    List<DataType> alone = new ArrayList<>(Nodes.childTypes(node));
    alone.set(position, to);
    List<DataType> together = new ArrayList<>(Nodes.childTypes(node));
    together.replaceAll(type -> replaced(type, from, to));
    List<DataType> members = new ArrayList<>(together);
    if (from instanceof ArrayType before && to instanceof ArrayType after) {
      Collections.replaceAll(members, before.elementType(), after.elementType());
    }
    // The analyzer gives the strings of one call the same collation.
    boolean isCollation =
        label.token() == SqlType.COLLATED_STRING && Types.token(from) == SqlType.STRING;
    boolean accepted = false;
    for (List<DataType> types : new LinkedHashSet<>(List.of(together, members, alone))) {
      if (!(accepted && isCollation)) {
        accepted |= offer(label, specimen, Nodes.withChildTypes(node, types));
      }
    }
    return accepted;
  }

  private static DataType replaced(DataType type, DataType from, DataType to) {
    if (type.sameType(from)) {
      return to;
    }
    if (type instanceof MapType map) {
      return DataTypes.createMapType(
          replaced(map.keyType(), from, to), replaced(map.valueType(), from, to));
    }
    return type instanceof ArrayType array
        ? DataTypes.createArrayType(replaced(array.elementType(), from, to))
        : type;
  }

  /** Returns whether Spark accepts the node. */
  private boolean offer(Label label, Specimen specimen, Optional<Expression> accepted) {
    accepted
        .map(each -> specimen.with(each).route())
        .filter(route -> !isInvalid(route))
        .ifPresent(
            route -> {
              routes.merge(label, route, TypeRoutes::better);
              routes.merge(label.plain(), route, TypeRoutes::better);
            });
    return accepted.isPresent();
  }

  /** Spark's type check lets some nodes pass that it could never run. */
  private static boolean isInvalid(Routed route) {
    return route.reasons().stream()
        .anyMatch(why -> why.detail().startsWith("Spark cannot generate code"));
  }

  private static Routed better(Routed known, Routed other) {
    return other.isBetterThan(known) ? other : known;
  }
}
