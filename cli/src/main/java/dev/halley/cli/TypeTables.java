package dev.halley.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import dev.halley.annotations.SqlType;
import dev.halley.cli.common.TextTable;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.declared.Declarations;
import dev.halley.serde.declared.KernelRow;
import dev.halley.serde.declared.Overload;
import dev.halley.serde.declared.Parameter;
import dev.halley.serde.declared.Restriction;
import dev.halley.testkit.probe.Conditions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Sets a serde's declarations beside the kernel manifest and the dispatcher's types. */
final class TypeTables {
  private static final String NO = "-";
  private static final int TYPES_PER_LINE = 4;

  private final JsonNode manifest = resource("kernels.json");
  private final List<String> dispatchable =
      texts(resource("dispatcher.json").path("types")).toList();

  TypeTables() throws IOException {}

  String describe(FunctionSerde<?> function) {
    Declarations serde = function.declarations();
    StringBuilder text = new StringBuilder();
    int arguments = serde.overloads().stream().mapToInt(TypeTables::width).max().orElse(1);
    for (int position = 0; position < arguments; position++) {
      text.append(
              table(
                  serde,
                  position,
                  serde.overloads().isEmpty() ? "Any argument" : "Argument " + (position + 1)))
          .append('\n');
    }
    if (function instanceof ExpressionSerde<?> expression) {
      expression
          .noDispatchReason()
          .ifPresent(reason -> text.append("Never dispatched: ").append(reason).append('\n'));
    }
    for (Restriction restriction : serde.restrictions()) {
      if (restriction.refuses() && restriction.method().isEmpty()) {
        String types =
            restriction.types().isEmpty() ? "" : " for " + spelled(restriction.types().stream());
        text.append("Not native" + types + ": " + restriction.reason() + "\n");
      }
    }
    for (Overload overload : serde.overloads()) {
      if (!overload.results().isEmpty() && !overload.parameters().isEmpty()) {
        text.append("Native from " + spelled(overload.parameter(0).types().stream()))
            .append(" to " + spelled(overload.results().stream()) + "\n");
      }
    }
    Conditions.of(function)
        .forEach(each -> text.append("Not native in some calls: " + each + "\n"));
    serde.kernelRows().stream()
        .map(row -> "Kernel " + row.kernel() + row.signature() + "\n")
        .distinct()
        .forEach(text::append);
    return text.append("Spark first casts or rejects a type that the function does not take.\n")
        .toString();
  }

  /** One row for each set of types that the three tables treat alike. */
  private TextTable table(Declarations serde, int position, String title) {
    Map<List<String>, List<SqlType>> alike = new LinkedHashMap<>();
    for (SqlType type : SqlType.expand(List.of(SqlType.values()))) {
      String declared = declared(serde, position, type);
      boolean crosses = dispatchable.contains(type.spelling());
      String route =
          !declared.equals(NO) ? "native" : serde.dispatches() && crosses ? "dispatched" : "Spark";
      List<String> cells =
          List.of(
              declared, hasKernel(serde, position, type) ? "yes" : NO, crosses ? "yes" : NO, route);
      alike.computeIfAbsent(cells, key -> new ArrayList<>()).add(type);
    }
    TextTable table = new TextTable("l", List.of(title, "Serde", "Kernel", "Dispatcher", "Route"));
    for (String route : List.of("native", "dispatched", "Spark")) {
      alike.forEach(
          (cells, types) -> {
            if (cells.get(3).equals(route)) {
              for (List<SqlType> line : Lists.partition(types, TYPES_PER_LINE)) {
                table.add(
                    Stream.concat(Stream.of(spelled(line.stream())), cells.stream()).toList());
              }
            }
          });
    }
    return table;
  }

  private static String declared(Declarations serde, int position, SqlType type) {
    List<String> ways =
        serde.overloads().stream()
            .filter(overload -> position < width(overload) || !overload.repeated().isEmpty())
            .map(overload -> overload.parameter(position))
            .filter(parameter -> parameter.types().contains(type))
            .map(parameter -> condition(parameter, type))
            .distinct()
            .toList();
    return ways.isEmpty() ? NO : ways.contains("yes") ? "yes" : String.join(" or ", ways);
  }

  private static String condition(Parameter parameter, SqlType type) {
    List<String> conditions = new ArrayList<>();
    if (parameter.castTo() != null) {
      conditions.add("cast to " + parameter.castTo().spelling());
    }
    if (parameter.shape() == Parameter.Shape.CONSTANT) {
      conditions.add("if constant");
    }
    if (type == SqlType.DECIMAL && parameter.maxPrecision() < 38) {
      conditions.add("up to " + parameter.maxPrecision() + " digits");
    }
    if (type.isContainer()
        && !parameter.elements().containsAll(SqlType.expand(Set.of(SqlType.CARRIED)))) {
      conditions.add("of some types");
    }
    return conditions.isEmpty() ? "yes" : String.join(", ", conditions);
  }

  /** A hand-written convert may pass an argument in any place, so every place counts for it. */
  private boolean hasKernel(Declarations serde, int position, SqlType type) {
    boolean plainCall =
        serde.overloads().stream().noneMatch(overload -> overload.kernel().isEmpty());
    // The rows also hold the declared casts, whose kernel takes nearly every type.
    List<String> kernels =
        Stream.concat(
                serde.overloads().stream().map(Overload::kernel),
                serde.kernelRows().stream()
                    .map(KernelRow::kernel)
                    .filter(kernel -> !kernel.equals("cast")))
            .toList();
    return Streams.stream(manifest.path("kernels"))
        .filter(kernel -> kernels.contains(kernel.path("name").asText()))
        .flatMap(kernel -> Streams.stream(kernel.path("rows")))
        .anyMatch(
            row ->
                (plainCall ? arguments(row).skip(position).limit(1) : arguments(row))
                    .anyMatch(pattern -> takes(row, pattern, type)));
  }

  private static Stream<String> arguments(JsonNode row) {
    return Stream.of("arguments", "repeated", "repeated")
        .flatMap(group -> Streams.stream(row.path(group)))
        .map(argument -> argument.path("type").asText());
  }

  private static boolean takes(JsonNode row, String pattern, SqlType type) {
    JsonNode bound = row.path("variables").path(pattern);
    return (bound.isArray() ? texts(bound) : Stream.of(pattern))
        .anyMatch(each -> each.replaceFirst("[(<].*", "").equals(type.spelling()));
  }

  private static int width(Overload overload) {
    return overload.parameters().size() + overload.repeated().size();
  }

  private static String spelled(Stream<SqlType> types) {
    return types.map(SqlType::spelling).collect(joining(", "));
  }

  private static Stream<String> texts(JsonNode array) {
    return Streams.stream(array).map(JsonNode::asText);
  }

  private static JsonNode resource(String name) throws IOException {
    return new ObjectMapper()
        .readTree(Resources.toByteArray(Resources.getResource("dev/halley/tables/" + name)));
  }
}
