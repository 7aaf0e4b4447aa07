package dev.halley.planner;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.serde.declared.KernelRow;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a native library can evaluate, in the terms in which compiled serdes record it. */
final class KernelManifest {
  private final JsonNode manifest;

  KernelManifest(String json) {
    try {
      manifest = new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  String fingerprint() {
    return manifest.path("fingerprint").asText();
  }

  /** Whether some row takes every call that {@code needed} did. */
  boolean covers(KernelRow needed) {
    return items(manifest.path("kernels"))
        .filter(kernel -> kernel.path("name").asText().equals(needed.kernel()))
        .flatMap(kernel -> items(kernel.path("rows")))
        .anyMatch(row -> row(needed.kernel(), row).covers(needed));
  }

  private static KernelRow row(String kernel, JsonNode json) {
    Stream<String> slots = slots(json.path("arguments"));
    if (!json.path("repeated").isEmpty()) {
      String group = slots(json.path("repeated")).collect(joining(", ", "[", "]..."));
      slots = Stream.concat(slots, Stream.of(group));
    }
    String signature = slots.collect(joining(", ", "(", ") -> ")) + json.path("result").asText();
    EvalMode[] modes =
        constants(json.path("modes")).map(EvalMode::valueOf).toArray(EvalMode[]::new);
    KernelRow row = KernelRow.of(kernel, signature, modes);
    for (Map.Entry<String, JsonNode> variable : json.path("variables").properties()) {
      SqlType[] bound =
          constants(variable.getValue()).map(SqlType::valueOf).toArray(SqlType[]::new);
      row = row.where(variable.getKey(), bound);
    }
    return row;
  }

  private static Stream<String> slots(JsonNode slots) {
    return items(slots).map(KernelManifest::slot);
  }

  private static String slot(JsonNode slot) {
    String shape = slot.path("shape").asText();
    return (shape.equals("any") ? "" : shape + " ") + slot.path("type").asText();
  }

  private static Stream<String> constants(JsonNode spellings) {
    return items(spellings).map(each -> each.asText().toUpperCase(Locale.ROOT));
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
