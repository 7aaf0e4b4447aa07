package dev.halley.testkit.probe;

import static java.util.stream.Collectors.joining;

import dev.halley.annotations.SqlType;
import dev.halley.planner.Registry;
import dev.halley.planner.Routed.Place;
import dev.halley.planner.SparkOperators;
import dev.halley.serde.AggregateSerde;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.GeneratorSerde;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.WindowSerde;
import dev.halley.serde.declared.Declarations;
import dev.halley.serde.declared.Overload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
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
      # Supported functions and operators

      A call is **native**, or **dispatched** to [Spark's code](dispatcher.md) inside a native operator,
      or goes back to **Spark** with its operator. Find a function under [Functions](#functions), then
      the expressions that Spark plans it as, for the types and conditions. The routes are those of
      Spark 4.1 on Java 17. `bin/halley explain` gives the route of a whole query.

      A dispatched call goes back to Spark if [the dispatcher refuses it](dispatcher.md#what-it-refuses).
      Spark may also add a [cast](#casts) to an argument, and the cast has its own route.

      A type that is not listed is no gap in Halley: Spark's own type check rejects it there, so the
      analyzer casts it first or fails the query. Spark has no such check for an expression marked †,
      whose rows show only the declared types and those of its examples.

      Halley cannot hold a spatial type. At any depth of a column or of the result, it leaves the
      operator to Spark. A call that makes such a value and uses it up is dispatched. A wide decimal has
      38 digits.

      | Group | Types |
      |---|---|
      """;

  private final Specimens specimens;
  private final Map<FunctionSerde<?>, Map<TypeCells, List<String>>> known = new HashMap<>();
  private final StringBuilder page = new StringBuilder(INTRODUCTION + TypeCells.legend());

  private SupportPage(Specimens specimens) {
    this.specimens = specimens;
  }

  static String write(Specimens specimens) {
    SupportPage writer = new SupportPage(specimens);
    writer.index();
    writer.functions("Scalar expressions", ExpressionSerde.class);
    writer.casts();
    writer.functions("Aggregates", AggregateSerde.class);
    writer.functions("Window functions", WindowSerde.class);
    writer.functions("Generators", GeneratorSerde.class);
    writer.operators();
    writer.operatorsOfSpark();
    return writer.page.toString();
  }

  private void index() {
    start(
        "Functions",
        "The expressions are those that Spark makes of its documented examples. It turns a function that is\nmissing here into a constant, its own argument, or an operator.",
        "SQL",
        "Runs",
        "Planned as");
    FunctionIndex.rows(this::reachOf).forEach(this::row);
  }

  private FunctionIndex.Reach reachOf(FunctionSerde<?> serde) {
    Set<Place> places = EnumSet.noneOf(Place.class);
    rowsOf(serde).keySet().forEach(row -> places.addAll(row.places()));
    Place otherwise = serde.declarations().dispatches() ? Place.DISPATCHED : Place.SPARK;
    return new FunctionIndex.Reach(
        places, Conditions.of(serde).isEmpty() ? Set.of() : Set.of(otherwise));
  }

  private void functions(String title, Class<?> kind) {
    start(
        title,
        "A type stands under the best route that it gets. A call can still be refused\nfor the conditions in the last column.",
        "Expression",
        "Argument",
        "Native",
        "Dispatched",
        "Spark",
        "Why",
        "Conditions");
    sorted(Registry.get().functions()).filter(kind::isInstance).forEach(this::function);
  }

  private void function(FunctionSerde<?> serde) {
    Set<String> said = new LinkedHashSet<>();
    Map<TypeCells, List<String>> rows = rowsOf(serde);
    boolean isChecked =
        specimens.of(serde).stream()
            .map(Specimen::node)
            .allMatch(node -> node.children().isEmpty() || TypeRoutes.checksItsTypes(node));
    String name = serde.getClassName() + (isChecked ? "" : " †");
    List<String> conditions = new ArrayList<>(Conditions.of(serde));
    if (serde.getClassName().equals("Cast")) {
      conditions.add(0, "[the table of casts](#casts) has the target types");
    }
    for (Map.Entry<TypeCells, List<String>> row : rows.entrySet()) {
      boolean isEach = rows.size() == 1 && row.getValue().size() > 1;
      List<String> cells = new ArrayList<>(List.of(name));
      cells.add(isEach ? "each" : String.join(", ", row.getValue()));
      cells.addAll(row.getKey().types());
      cells.add(row.getKey().reasons().stream().filter(said::add).collect(joining("; ")));
      cells.add(String.join("; ", conditions));
      row(cells);
      conditions.clear();
      name = "";
    }
  }

  private Map<TypeCells, List<String>> rowsOf(FunctionSerde<?> serde) {
    return known.computeIfAbsent(serde, this::tryTypes);
  }

  /** The positions that have each row. */
  private Map<TypeCells, List<String>> tryTypes(FunctionSerde<?> serde) {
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
    FunctionSerde<?> serde =
        sorted(Registry.get().functions())
            .filter(each -> each.getClassName().equals("Cast"))
            .findFirst()
            .orElseThrow();
    start(
        "Casts",
        "A cast under \"Native to\" can still be refused, for these reasons:\n\n- "
            + String.join(";\n- ", Conditions.of(serde))
            + ".\n\nOnly a cast from a string to a timestamp has [odd values](dispatcher.md#odd-values).",
        "From",
        "Native to",
        "Dispatched to",
        "On Spark to");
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
    start(
        "Operators",
        """
        An operator also stays on Spark if one of its expressions does, or
        [for a neighbour's sake](architecture.md#planning), or in parts of a
        [streaming query](fallbacks.md#streaming-queries). [Delta Lake and Iceberg](lakes.md) have their own page.""",
        "Operator",
        "Native for columns of",
        "And for keys of",
        "On Spark when");
    for (PlanSerde<?> serde : sorted(Registry.get().operators()).toList()) {
      Declarations declared = serde.declarations();
      row(
          List.of(
              serde.getClassName() + serde.key().target().replaceFirst(".*[.](.+)", " of $1"),
              typesOf(declared.overloads().stream()),
              typesOf(declared.keys().values().stream().flatMap(List::stream)),
              String.join("; ", Conditions.of(serde))));
    }
  }

  private void operatorsOfSpark() {
    start(
        "Operators that stay on Spark",
        "An operator that no row above covers gets the first of these that fits. So does one of another library's that extends it.",
        "Operation",
        "Operators",
        "Why",
        "Fix");
    for (SparkOperators.Entry entry : SparkOperators.entries()) {
      Reason reason = entry.reason();
      String operators =
          entry.keys().stream().map(key -> String.join(" of ", key)).collect(joining(", "));
      row(List.of(reason.subject(), operators, reason.detail(), fix(reason.remedy())));
    }
  }

  private static String fix(Remedy remedy) {
    if (remedy instanceof Remedy.Set set) {
      return "`" + set.key() + "=" + set.value() + "`";
    }
    return remedy instanceof Remedy.Advice advice ? advice.text() : "";
  }

  private static String typesOf(Stream<Overload> overloads) {
    return TypeCells.spelled(
        overloads.flatMap(overload -> overload.parameter(0).types().stream()).toList());
  }

  private static <S extends NodeSerde<?, ?>> Stream<S> sorted(Collection<S> serdes) {
    return serdes.stream().sorted(Comparator.comparing(NodeSerde::getClassName));
  }

  private void start(String title, String text, String... columns) {
    page.append("\n## " + title + "\n\n" + text + "\n\n");
    row(List.of(columns));
    page.append("|---".repeat(columns.length) + "|\n");
  }

  private void row(List<String> cells) {
    page.append(
        cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
  }
}
