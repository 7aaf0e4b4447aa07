package dev.halley.report;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * Tells listeners and the event log about a query that has ended. Logs hold this class's name, so
 * it never moves. A history server that lacks the class skips the event.
 */
public final class ReportEvent implements SparkListenerEvent {
  private final JsonNode json;
  private final boolean toLog;

  ReportEvent(JsonNode json, boolean toLog) {
    this.json = json;
    this.toLog = toLog;
  }

  /** Keeps the JSON unread, so that a later version cannot stop the replay of a log. */
  @JsonCreator
  static ReportEvent replayed(@JsonProperty("query") JsonNode json) {
    return new ReportEvent(json, true);
  }

  @JsonProperty("query")
  JsonNode json() {
    return json;
  }

  /** The stored form, which {@link QueryReport#fromJson} reads. */
  public String toJson() {
    return json.toString();
  }

  public QueryReport report() {
    return ReportJson.read(json, QueryReport.class);
  }

  @Override
  public boolean logEvent() {
    return toLog;
  }
}
