package dev.halley.report;

import java.util.List;

/**
 * The report of a query that has run, with its times.
 *
 * @param executionId its id in the SQL tab of Spark's UI
 * @param millis from its start to its end
 */
public record QueryReport(
    long executionId, String description, long millis, List<Stage> stages, Report plan) {

  /**
   * One of the query's stages.
   *
   * @param taskMillis the run times of its tasks, added up
   * @param operators the ids of the operators that ran in it
   */
  public record Stage(int stageId, long taskMillis, List<Integer> operators) {}

  /** The task time of the stages that hold an operator which this cause keeps on Spark. */
  public long taskMillis(RootCause cause) {
    return stages.stream()
        .filter(stage -> stage.operators().stream().anyMatch(cause::affects))
        .mapToLong(Stage::taskMillis)
        .sum();
  }
}
