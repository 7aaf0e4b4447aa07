package dev.halley.testkit.probe;

import static java.util.stream.Collectors.joining;

import dev.halley.annotations.SqlType;
import dev.halley.planner.Registry;
import dev.halley.planner.Routed.Place;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.GeneratorSerde;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.WindowSerde;
import dev.halley.serde.declared.Declarations;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Restriction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;

/** Writes {@code docs/support.md}. */
final class SupportPage {
  private static final String INTRODUCTION =
      """
      <!-- Generated from the serdes. To rewrite it, run ProbeTest with -Dhalley.regenerate=true. -->
      # Supported expressions

      For each argument of each Catalyst expression, these tables give the best route that a type gets
      on Java 17: **native**, **dispatched** to [Spark's code](dispatcher.md) inside a native operator,
      or back to **Spark** with its operator. The last column has the other reasons for which a call of
      a native type is refused.

      A type that is not listed is no gap in Halley: Spark's own type check rejects it there, so the
      analyzer casts it first or fails the query. Spark has no such check for an expression marked †,
      whose rows show only the declared types and those of its examples.

      A spatial type cannot cross Arrow. At any depth of a column or of the result, it leaves the
      operator to Spark. A wide decimal has 38 digits.

      | Group | Types |
      |---|---|
      """;

  private final Specimens specimens;
  private final StringBuilder page = new StringBuilder(INTRODUCTION + TypeCells.legend());

  private SupportPage(Specimens specimens) {
    this.specimens = specimens;
  }

  static String write(Specimens specimens) {
    SupportPage writer = new SupportPage(specimens);
    writer.functions("Scalar expressions", ExpressionSerde.class);
    writer.casts();
    writer.functions("Aggregates", AggregateSerde.class);
    writer.functions("Window functions", WindowSerde.class);
    writer.functions("Generators", GeneratorSerde.class);
    writer.operators();
    return writer.page.toString();
  }

  private void functions(String title, Class<?> kind) {
    start(
        title,
        "Expression",
        "SQL",
        "Argument",
        "Native",
        "Dispatched",
        "Spark",
        "Why",
        "Also refused");
    sorted(Registry.get().functions()).filter(kind::isInstance).forEach(this::function);
  }

  private void function(FunctionSerde<?> serde) {
    Set<String> said = new LinkedHashSet<>();
    Map<TypeCells, List<String>> rows = rowsOf(serde);
    String names =
        specimens.namesOf(serde).stream().map(name -> "`" + name + "`").collect(joining(", "));
    boolean isChecked =
        specimens.of(serde).stream()
            .map(Specimen::node)
            .allMatch(node -> node.children().isEmpty() || TypeRoutes.checksItsTypes(node));
    List<String> head = List.of(serde.getClassName() + (isChecked ? "" : " †"), names);
    String conditions =
        serde.declarations().restrictions().stream()
            .filter(each -> !each.method().isEmpty() || !each.refuses())
            .map(Restriction::reason)
            .distinct()
            .collect(joining("; "));
    for (Map.Entry<TypeCells, List<String>> row : rows.entrySet()) {
      boolean isEach = rows.size() == 1 && row.getValue().size() > 1;
      List<String> cells = new ArrayList<>(head);
      cells.add(isEach ? "each" : String.join(", ", row.getValue()));
      cells.addAll(row.getKey().types());
      cells.add(row.getKey().reasons().stream().filter(said::add).collect(joining("; ")));
      cells.add(conditions);
      row(cells);
      conditions = "";
      head = List.of("", "");
    }
  }

  /** The positions that have each row. */
  private Map<TypeCells, List<String>> rowsOf(FunctionSerde<?> serde) {
    List<Specimen> all =
        specimens.of(serde).stream().filter(each -> each.settings().sql().ansiEnabled()).toList();
    Map<TypeCells, List<String>> rows = new LinkedHashMap<>();
    int width = all.stream().mapToInt(each -> each.node().children().size()).max().orElse(0);
    for (int position = 0, number = 0; position < width; position++) {
      TypeCells cells = TypeCells.of(TypeRoutes.ofArgument(all, position));
      if (!String.join("", cells.types()).isEmpty()) {
        rows.computeIfAbsent(cells, unused -> new ArrayList<>()).add(String.valueOf(++number));
      }
    }
    return rows.isEmpty() ? Map.of(withoutArguments(serde, all), List.of()) : rows;
  }

  /** Without an example, the declarations alone give the route. */
  private static TypeCells withoutArguments(FunctionSerde<?> serde, List<Specimen> all) {
    Set<String> reasons = new LinkedHashSet<>();
    serde.declarations().restrictions().stream()
        .filter(each -> each.method().isEmpty() && each.types().isEmpty())
        .forEach(each -> reasons.add(each.reason()));
    List<String> types = new ArrayList<>(List.of("", "", ""));
    if (all.isEmpty()) {
      types.set(
          serde.declarations().dispatches() ? 1 : 2,
          serde.declarations().dispatches() ? "if the dispatcher can" : "always");
    } else {
      Place best = Collections.min(all.stream().map(each -> each.route().place()).toList());
      types.set(List.of(Place.values()).indexOf(best), "yes");
    }
    if (!types.get(2).isEmpty() && serde instanceof ExpressionSerde<?> scalar) {
      scalar.noDispatchReason().ifPresent(reasons::add);
    }
    return new TypeCells(types, reasons);
  }

  private void casts() {
    start("Casts", "From", "Native to", "Dispatched to", "On Spark to");
    FunctionSerde<?> serde =
        sorted(Registry.get().functions())
            .filter(each -> each.getClassName().equals("Cast"))
            .findFirst()
            .orElseThrow();
    // The legacy mode allows the most casts.
    Specimen cast =
        specimens.of(serde).stream()
            .filter(each -> ((Cast) each.node()).evalMode().equals(EvalMode.LEGACY()))
            .findFirst()
            .orElseThrow();
    Map<List<String>, List<SqlType>> rows = new LinkedHashMap<>();
    for (SqlType from : SampleTypes.TOKENS) {
      rows.computeIfAbsent(
              TypeCells.of(TypeRoutes.ofResult(cast, SampleTypes.of(from))).types(),
              unused -> new ArrayList<>())
          .add(from);
    }
    rows.forEach(
        (cells, from) ->
            row(Stream.concat(Stream.of(TypeCells.spelled(from)), cells.stream()).toList()));
  }

  private void operators() {
    start("Operators", "Operator", "Native for columns of", "And for keys of", "On Spark when");
    for (PlanSerde<?> serde : sorted(Registry.get().operators()).toList()) {
      Declarations declared = serde.declarations();
      row(
          List.of(
              serde.getClassName(),
              typesOf(declared.overloads().stream()),
              typesOf(declared.keys().values().stream().flatMap(List::stream)),
              declared.restrictions().stream().map(Restriction::reason).collect(joining("; "))));
    }
  }

  private static String typesOf(Stream<Overload> overloads) {
    return TypeCells.spelled(
        overloads.flatMap(overload -> overload.parameter(0).types().stream()).toList());
  }

  private static <S extends NodeSerde<?, ?>> Stream<S> sorted(Collection<S> serdes) {
    return serdes.stream().sorted(Comparator.comparing(NodeSerde::getClassName));
  }

  private void start(String title, String... columns) {
    page.append("\n## " + title + "\n\n");
    row(List.of(columns));
    page.append("|---".repeat(columns.length) + "|\n");
  }

  private void row(List<String> cells) {
    page.append(
        cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
  }
}
