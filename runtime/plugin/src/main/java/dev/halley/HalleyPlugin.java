package dev.halley;

import dev.halley.version.SparkVersion;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What {@code spark.plugins} names. It adds Halley's extension and reports to the user's own. */
public final class HalleyPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        // By name, because Spark 3 lacks its interface.
        append(
            context.conf(),
            "spark.sql.extendedExplainProviders",
            "dev.halley.report.HalleyExplain");
        if (isSparkSupported()) {
          append(context.conf(), "spark.sql.extensions", HalleyExtensions.class.getName());

          context
              .conf()
              .setIfMissing(
                  "spark.sql.cache.serializer", "dev.halley.exec.cache.HalleyCacheSerializer");
          Reporting.install(context);
        }
        return Map.of();
      }
    };
  }

  /** An executor loads the engine when its first task needs it. */
  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return null;
  }

  /** Warns if it is not. */
  static boolean isSparkSupported() {
    Optional<String> problem = SparkVersion.problem();
    problem.ifPresent(
        why -> LoggerFactory.getLogger(HalleyPlugin.class).warn("Halley is off: {}", why));
    return problem.isEmpty();
  }

  private static void append(SparkConf conf, String key, String added) {
    Stream<String> existing = Arrays.stream(conf.get(key, "").split(",")).map(String::trim);
    conf.set(
        key,
        Stream.concat(existing, Stream.of(added))
            .filter(name -> !name.isEmpty())
            .distinct()
            .collect(Collectors.joining(",")));
  }
}
