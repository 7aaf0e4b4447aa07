package dev.halley.cli;

import dev.halley.testkit.LocalSpark;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.classic.SparkSession;
import picocli.CommandLine.Option;

/** The local Spark of a command. */
final class SparkOptions {
  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark or Halley setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  SparkSession start() {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkConf conf =
        LocalSpark.local(cores)
            .set("spark.plugins", LocalSpark.PLUGIN)
            .set("spark.sql.shuffle.partitions", String.valueOf(2 * cores));
    settings.forEach(conf::set);
    return LocalSpark.start(conf);
  }
}
