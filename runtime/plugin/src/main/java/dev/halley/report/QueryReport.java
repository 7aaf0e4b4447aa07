package dev.halley.report;

import java.util.List;
import java.util.Map;

/**
 * The report of a query that has started, with its times.
 *
 * @param executionId its id in the SQL tab of Spark's UI
 * @param millis from its start to its end, or until now
 * @param plan without nodes, if the query failed before it had a plan
 * @param error why it failed or was cancelled, or empty
 * @param housekeepingOf the table format that ran it for its own records, or empty
 */
public record QueryReport(
    long executionId,
    String description,
    long millis,
    List<Stage> stages,
    Report plan,
    Status status,
    String error,
    String housekeepingOf) {

  /** How far a query got. The names appear in saved reports, so they never change. */
  public enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED,
    /** One of the last three, in a log that does not say which. */
    ENDED;

    /** Whether the query ran its whole plan, as far as is known. */
    public boolean isComplete() {
      return this == SUCCEEDED || this == ENDED;
    }
  }

  /**
   * One of the query's stages. Each time is a sum over its tasks.
   *
   * @param taskMillis the tasks' run time
   * @param operators the ids of the operators that ran in it
   * @param nativeMillis the part of the run time that native operators took
   * @param conversionMillis the part that went into converting Spark's rows to Arrow
   * @param dispatchMillis for each dispatched function, its part of the native operators' time
   */
  public record Stage(
      int stageId,
      long taskMillis,
      List<Integer> operators,
      long nativeMillis,
      long conversionMillis,
      Map<String, Long> dispatchMillis) {}

  public static QueryReport fromJson(String json) {
    return ReportJson.read(ReportJson.parse(json), QueryReport.class);
  }

  public long taskMillis() {
    return stages.stream().mapToLong(Stage::taskMillis).sum();
  }

  public boolean isHousekeeping() {
    return !housekeepingOf.isEmpty();
  }
}
