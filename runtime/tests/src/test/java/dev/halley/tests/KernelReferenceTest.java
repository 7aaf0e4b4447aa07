package dev.halley.tests;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.halley.annotations.SqlType;
import dev.halley.engine.NativeLibrary;
import dev.halley.planner.Registry;
import dev.halley.serde.NodeSerde;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes the manual's page on kernels from the manifest of the library. */
class KernelReferenceTest {
  private static final Path PAGE = Path.of("../../docs/kernels.md");
  private static final String INTRODUCTION =
      """
      # Kernels

      What a [serde](adding-an-expression.md) can call. This page is generated from the manifest.

      - `const` is a literal, and `[...]...` a group that repeats or is left out.
      - A capital letter is one type throughout a call, and its bound also limits members at every depth.
      - A bare `decimal`, `array`, `map` or `struct` result takes its digits or members from the node. So
        that call must be the one that `convert` returns.
      - `ZoneId`, `String[]`, `double[]` and `PortableRegex` are constants that only a value of this Java type makes.
      - A kernel computes what Spark does for the nodes that Halley's own serdes give it. Read that
        serde for the cases that it leaves out.

      | Kernel | Kind | Rows | Modes | Halley's serdes |
      |---|---|---|---|---|
      """;
  private static final Map<String, String> JAVA_TYPES =
      Map.of(
          "zone", "ZoneId", "texts", "String[]", "doubles", "double[]", "regex", "PortableRegex");

  @Test
  void theManualListsEveryKernel() throws IOException {
    JsonNode manifest = new ObjectMapper().readTree(NativeLibrary.manifest());
    String page =
        INTRODUCTION
            + Streams.stream(manifest.path("kernels"))
                .map(KernelReferenceTest::lines)
                .collect(joining());
    if (Boolean.getBoolean("halley.regenerate")) {
      Files.writeString(PAGE, page);
    }
    assertWithMessage("docs/kernels.md is stale; run this test with -Dhalley.regenerate=true")
        .that(Files.readString(PAGE))
        .isEqualTo(page);
  }

  /** One line for each set of modes. */
  private static String lines(JsonNode kernel) {
    String name = kernel.path("name").asText();
    Map<String, Set<String>> modes = new LinkedHashMap<>();
    for (JsonNode row : kernel.path("rows")) {
      row.path("modes")
          .forEach(
              mode ->
                  modes
                      .computeIfAbsent(row(row), unused -> new LinkedHashSet<>())
                      .add(mode.asText()));
    }
    Map<String, List<String>> byModes = new LinkedHashMap<>();
    modes.forEach(
        (row, all) ->
            byModes.computeIfAbsent(String.join(", ", all), unused -> new ArrayList<>()).add(row));
    return byModes.entrySet().stream()
        .map(
            rows ->
                "| `%s` | %s | %s | %s | %s |\n"
                    .formatted(
                        name.toUpperCase(Locale.ROOT),
                        kernel.path("kind").asText(),
                        String.join("<br>", rows.getValue()),
                        rows.getKey(),
                        users(name)))
        .collect(joining());
  }

  private static String row(JsonNode row) {
    List<String> slots =
        new ArrayList<>(
            Streams.stream(row.path("arguments")).map(KernelReferenceTest::slot).toList());
    if (!row.path("repeated").isEmpty()) {
      slots.add(
          Streams.stream(row.path("repeated"))
              .map(KernelReferenceTest::slot)
              .collect(joining(", ", "[", "]...")));
    }
    StringBuilder text =
        new StringBuilder(
            "`(" + String.join(", ", slots) + ") -> " + row.path("result").asText() + "`");
    row.path("variables")
        .properties()
        .forEach(
            variable ->
                text.append(", " + variable.getKey() + " in " + bound(variable.getValue())));
    return row.has("only_if") ? text + ", if " + row.path("only_if").asText() : text.toString();
  }

  private static String slot(JsonNode slot) {
    String shape =
        Map.of("any", "", "constant", "const ", "lambda", "lambda ")
            .get(slot.path("shape").asText());
    String type =
        JAVA_TYPES.getOrDefault(slot.path("encoding").asText(), slot.path("type").asText());
    return (shape + type + " " + slot.path("name").asText()).strip();
  }

  /** The tokens, with the largest groups of {@link SqlType} in place of their members. */
  private static String bound(JsonNode tokens) {
    Set<SqlType> left = EnumSet.noneOf(SqlType.class);
    tokens.forEach(token -> left.add(SqlType.valueOf(token.asText().toUpperCase(Locale.ROOT))));
    List<String> names = new ArrayList<>();
    for (SqlType type : Lists.reverse(List.of(SqlType.values()))) {
      Set<SqlType> members = SqlType.expand(List.of(type));
      if (left.containsAll(members)) {
        left.removeAll(members);
        names.add(0, type.name());
      }
    }
    return String.join(" ", names);
  }

  private static String users(String kernel) {
    return Stream.<NodeSerde<?, ?>>concat(
            Registry.get().functions().stream(), Registry.get().operators().stream())
        .filter(
            serde ->
                serde.declarations().kernelRows().stream()
                    .anyMatch(row -> row.kernel().equals(kernel)))
        .map(NodeSerde::getClassName)
        .distinct()
        .sorted()
        .collect(joining(", "));
  }
}
