package dev.halley.cli.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;

/** What the benchmark and an engine's process say to each other, as one line of JSON each way. */
final class Protocol {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Starts each reply, because a JVM or a native library may print to standard output too. */
  static final String REPLY = "reply: ";

  private Protocol() {}

  /**
   * The first line.
   *
   * @param data the folder of the TPC tables, in any of Hadoop's file systems
   */
  record Setup(
      Engine engine,
      Suite suite,
      Script script,
      double scale,
      String data,
      int cores,
      Map<String, String> settings) {}

  enum Action {
    /** Runs a query, and writes its answer to the file. */
    RUN,
    /** Compares the answer in the file with Spark's own to that query. */
    CHECK,
    /** Waits for free memory to go back to the system, and measures the peak from there. */
    REST
  }

  record Request(Action action, String query, String answerFile) {}

  /**
   * The outcome of a request.
   *
   * @param problem an error or a difference; empty if there is none
   * @param accelerated whether the plan held an operator of the engine's own
   * @param peakBytes the most memory that the process has had resident; 0 if the system does not
   *     say
   * @param countedBytes the most that Halley has counted against its limit
   */
  record Reply(
      double seconds,
      double processorSeconds,
      String problem,
      int rows,
      boolean accelerated,
      long peakBytes,
      long countedBytes) {
    static Reply of(String problem) {
      return new Reply(0, 0, problem, 0, false, 0, 0);
    }
  }
}
