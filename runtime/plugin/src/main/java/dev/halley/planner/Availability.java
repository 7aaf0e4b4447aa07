package dev.halley.planner;

import dev.halley.engine.NativeLibrary;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.Settings;
import dev.halley.version.SparkVersion;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** What keeps Halley out of a whole plan. */
public final class Availability {
  private Availability() {}

  record Obstacle(Reason.Code code, String detail, @Nullable Remedy remedy) {
    Reason reason() {
      return new Reason(code, "Halley", null, null, detail, remedy);
    }
  }

  /** Why Halley cannot run in this JVM, if it cannot. */
  public static Optional<String> problem() {
    return NativeLibrary.problem().or(() -> Registry.get().problem());
  }

  /** Why Halley's rules never saw this plan, if they are not in its session. */
  public static Optional<Reason> absence(SparkPlan plan) {
    Optional<String> problem = SparkVersion.problem();
    if (problem.isPresent() || plan.session() == null || HalleyRules.areIn(plan.session())) {
      return problem.map(why -> off(why).reason());
    }
    return Optional.of(
        off("its session started without the plugin")
            .reason()
            .remediedBy(
                new Remedy.Advice("start Spark with spark.plugins=dev.halley.HalleyPlugin")));
  }

  private static Obstacle off(String problem) {
    return new Obstacle(Reason.Code.DISABLED, "it is off, because " + problem, null);
  }

  static Optional<Obstacle> obstacle(List<SparkPlan> operators, Settings settings) {
    if (!settings.get(Settings.ENABLED)) {
      String key = Settings.ENABLED.key();
      return Optional.of(
          new Obstacle(Reason.Code.DISABLED, key + " is false", new Remedy.Set(key, "true", "")));
    }
    if (operators.stream().anyMatch(Streams::isEndless)) {
      return Optional.of(
          new Obstacle(
              Reason.Code.CONDITION,
              "a continuous or real-time query cannot wait for a batch of rows to fill",
              null));
    }
    return problem().map(Availability::off);
  }
}
