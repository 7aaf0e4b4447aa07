package dev.halley.cli.bench;

import dev.halley.testkit.LocalSpark;
import java.util.Map;

/** What runs the queries, and the settings that turn it on. */
enum Engine {
  SPARK("Spark"),
  COMET("Comet"),
  HALLEY("Halley"),
  SAIL("Sail"),
  DUCKDB("DuckDB");

  private final String title;

  Engine(String title) {
    this.title = title;
  }

  /** Also the prefix of an accelerator's operators in a plan. */
  String title() {
    return title;
  }

  /** The others run in Python, and only the number of their rows is checked. */
  boolean runsInSpark() {
    return this != SAIL && this != DUCKDB;
  }

  Map<String, String> settings(String memory) {
    return switch (this) {
      case SPARK, SAIL, DUCKDB -> Map.of();
      case HALLEY -> Map.of("spark.plugins", LocalSpark.PLUGIN);
      // What Comet requires, and the hash joins that it offers for speed.
      case COMET ->
          Map.of(
              "spark.plugins", "org.apache.spark.CometPlugin",
              "spark.shuffle.manager",
                  "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
              "spark.memory.offHeap.enabled", "true",
              "spark.memory.offHeap.size", memory,
              "spark.comet.exec.forceShuffledHashJoin", "true");
    };
  }
}
