package dev.halley.testkit.probe;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.halley.annotations.SqlType;
import dev.halley.planner.Routed;
import dev.halley.serde.Reason;
import dev.halley.testkit.probe.TypeRoutes.Label;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One row of a support table, in words.
 *
 * @param types a cell for each route
 * @param reasons why the types that are not native are not
 */
record TypeCells(List<String> types, Set<String> reasons) {
  /** From the widest to the narrowest. */
  private static final List<SqlType> GROUPS =
      List.of(SqlType.CARRIED, SqlType.ORDERED, SqlType.ATOMIC, SqlType.NUMERIC, SqlType.INTEGRAL);

  static TypeCells of(TypeRoutes routes) {
    Map<Label, Routed> distinct = routes.distinct();
    List<String> types = new ArrayList<>();
    for (Routed.Place place : Routed.Place.values()) {
      types.add(
          cell(
              distinct.keySet().stream()
                  .filter(label -> distinct.get(label).place() == place)
                  .toList()));
    }
    Set<String> reasons = new LinkedHashSet<>();
    distinct.forEach(
        (label, route) -> {
          // The introduction explains those that the engine does not carry.
          if (SampleTypes.CARRIED.contains(label.token()) || distinct.size() == 1) {
            route.reasons().stream().map(TypeCells::words).forEach(reasons::add);
          }
        });
    reasons.removeIf(text -> text.matches("it must be .* to go with argument .*"));
    return new TypeCells(types, reasons);
  }

  /** The routes that some type takes. The page's introduction speaks for the spatial ones. */
  List<Routed.Place> places() {
    List<Routed.Place> places =
        Stream.of(Routed.Place.values())
            .filter(
                place ->
                    !List.of("", "spatial")
                        .contains(types.get(List.of(Routed.Place.values()).indexOf(place))))
            .toList();
    return places.isEmpty() ? List.of(Routed.Place.SPARK) : places;
  }

  static String spelled(Collection<SqlType> tokens) {
    Set<SqlType> rest = EnumSet.noneOf(SqlType.class);
    rest.addAll(tokens);
    List<String> words = new ArrayList<>();
    for (SqlType group : GROUPS) {
      Set<SqlType> members = SqlType.expand(List.of(group));
      if (rest.containsAll(members)) {
        rest.removeAll(members);
        words.add(group.name());
      }
    }
    rest.forEach(token -> words.add(token.spelling()));
    return String.join(", ", words);
  }

  /** Says what the groups stand for. */
  static String legend() {
    StringBuilder legend = new StringBuilder();
    Set<SqlType> known = Set.of();
    String previous = "";
    for (SqlType group : Lists.reverse(GROUPS)) {
      Set<SqlType> members = SqlType.expand(List.of(group));
      String more =
          Sets.difference(members, known).stream().map(SqlType::spelling).collect(joining(", "));
      legend.append("| " + group + " | " + previous + more + " |\n");
      known = members;
      previous = group + ", ";
    }
    return legend.toString();
  }

  private static String cell(List<Label> labels) {
    List<SqlType> plain = new ArrayList<>();
    Map<SqlType, List<SqlType>> kinds = new EnumMap<>(SqlType.class);
    for (Label label : labels) {
      label
          .detail()
          .ifPresentOrElse(
              detail ->
                  kinds.computeIfAbsent(label.token(), token -> new ArrayList<>()).add(detail),
              () -> plain.add(label.token()));
    }
    List<String> parts = new ArrayList<>(plain.isEmpty() ? List.of() : List.of(spelled(plain)));
    kinds.forEach(
        (token, details) ->
            parts.add(
                token.isContainer()
                    ? token.spelling() + " of (" + spelled(details) + ")"
                    : "wide decimal"));
    return String.join(", ", parts);
  }

  /** The table already names the types. */
  static String words(Reason reason) {
    return reason.detail().matches(".* has no native support here|Halley cannot compute that .*")
        ? "that type has no native support"
        : reason.detail();
  }
}
