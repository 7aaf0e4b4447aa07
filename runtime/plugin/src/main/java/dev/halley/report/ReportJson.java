package dev.halley.report;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halley.serde.Remedy;
import java.util.Map;

/**
 * The stored form of reports: the records' components, under a version. A release may add fields
 * within a version. Any other change, a new reason code included, starts a new one.
 */
final class ReportJson {
  static final int VERSION = 1;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addMixIn(Remedy.class, RemedyKinds.class)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private ReportJson() {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(name = "set", value = Remedy.Set.class),
    @JsonSubTypes.Type(name = "cast", value = Remedy.Cast.class),
    @JsonSubTypes.Type(name = "advice", value = Remedy.Advice.class)
  })
  private interface RemedyKinds {}

  static JsonNode write(Record value) {
    ObjectNode fields = MAPPER.valueToTree(value);
    return MAPPER.createObjectNode().put("version", VERSION).setAll(fields);
  }

  static JsonNode parse(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw malformed(e);
    }
  }

  static <T> T read(JsonNode json, Class<T> type) {
    int version = json.path("version").asInt();
    if (version < 1) {
      throw new IllegalArgumentException("not a Halley report: it has no version");
    } else if (version > VERSION) {
      throw new IllegalArgumentException(
          "the report has version %d, and this release of Halley reads up to version %d"
              .formatted(version, VERSION));
    }
    try {
      return MAPPER.treeToValue(type == QueryReport.class ? withAddedFields(json) : json, type);
    } catch (JsonProcessingException e) {
      throw malformed(e);
    }
  }

  /** Version 1 began without these fields of a query and of its stages. */
  private static JsonNode withAddedFields(JsonNode stored) throws JsonProcessingException {
    ObjectNode query = stored.deepCopy();
    addMissing(query, Map.of("status", QueryReport.Status.ENDED, "error", ""));
    if (!query.has("housekeepingOf") && query.hasNonNull("plan")) {
      Report plan = MAPPER.treeToValue(query.get("plan"), Report.class);
      query.put("housekeepingOf", Housekeeping.of(plan, ""));
    }
    for (JsonNode each : query.path("stages")) {
      if (each instanceof ObjectNode stage) {
        addMissing(
            stage, Map.of("nativeMillis", 0, "conversionMillis", 0, "dispatchMillis", Map.of()));
      }
    }
    return query;
  }

  private static void addMissing(ObjectNode record, Map<String, Object> fields) {
    fields.forEach((name, value) -> record.putIfAbsent(name, MAPPER.valueToTree(value)));
  }

  private static IllegalArgumentException malformed(JsonProcessingException error) {
    return new IllegalArgumentException(
        "not a Halley report: " + error.getOriginalMessage(), error);
  }
}
