package dev.halley.ui;

import static dev.halley.report.ApplicationReport.seconds;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.Report;
import java.util.Comparator;

/** A column of the list of queries. */
enum Column {
  ID("ID"),
  DESCRIPTION("Description"),
  STATUS("Status"),
  DURATION("Duration"),
  TASKS("Task time"),
  NATIVE("Native operators"),
  DISPATCHED("Dispatched"),
  CAUSES("Root causes");

  final String title;

  Column(String title) {
    this.title = title;
  }

  String text(QueryReport query) {
    Report plan = query.plan();
    return switch (this) {
      case ID -> String.valueOf(query.executionId());
      case DESCRIPTION -> query.description();
      case STATUS -> ApplicationReport.name(query.status());
      case DURATION -> seconds(query.millis());
      case TASKS -> seconds(query.taskMillis());
      case NATIVE ->
          plan.nodes().isEmpty()
              ? "no plan"
              : plan.nativeOperators().size()
                  + " of "
                  + plan.operatorCount()
                  + (plan.explainOnly()
                      ? " would be"
                      : query.status().isComplete() ? "" : " planned");
      case DISPATCHED -> String.valueOf(plan.dispatched().size());
      case CAUSES ->
          plan.rootCauses().stream()
              .map(cause -> cause.reasons().get(0).subject())
              .distinct()
              .collect(joining(", "));
    };
  }

  Comparator<QueryReport> order() {
    return switch (this) {
      case ID -> comparingLong(QueryReport::executionId);
      case DURATION -> comparingLong(QueryReport::millis);
      case TASKS -> comparingLong(QueryReport::taskMillis);
      case NATIVE ->
          comparingDouble(
              query ->
                  query.plan().nativeOperators().size()
                      / Math.max(1.0, query.plan().operatorCount()));
      case DISPATCHED -> comparingInt(query -> query.plan().dispatched().size());
      case DESCRIPTION, STATUS, CAUSES -> comparing(this::text);
    };
  }
}
