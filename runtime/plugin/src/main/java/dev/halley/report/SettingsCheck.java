package dev.halley.report;

import dev.halley.planner.Registry;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.internal.SQLConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.CollectionConverters;

/** Catches a mistyped key or a bad value among a session's {@code spark.halley} settings. */
public final class SettingsCheck {
  private static final Logger LOG = LoggerFactory.getLogger(SettingsCheck.class);
  private static final String PREFIX = "spark.halley.";

  /** The keys and values that have passed or been warned about, so that a check is a lookup. */
  private final Set<Map.Entry<String, String>> seen = ConcurrentHashMap.newKeySet();

  /**
   * Declares the settings to Spark, so that SET itself refuses a bad value. Once stored, it would
   * fail the planning of every statement, even of the SET that corrects it.
   */
  public static synchronized void declareToSpark() {
    for (Setting<?> setting : Settings.all()) {
      if (!setting.key().contains(Setting.CLASS) && ConfigEntry.findEntry(setting.key()) == null) {
        SQLConf.buildConf(setting.key())
            .doc(setting.doc())
            .stringConf()
            .transform(
                value -> {
                  setting.parse(value);
                  return value;
                })
            .createWithDefault(setting.defaultValue());
      }
    }
  }

  /** Throws on a bad value, and warns once about each unknown key. */
  public void check(SQLConf conf) {
    CollectionConverters.asJava(conf.getAllConfs())
        .forEach(
            (key, value) -> {
              if (key.regionMatches(true, 0, PREFIX, 0, PREFIX.length())
                  && !seen.contains(Map.entry(key, value))) {
                problem(key, value).ifPresent(LOG::warn);
                seen.add(Map.entry(key, value));
              }
            });
  }

  private static Optional<String> problem(String key, String value) {
    Optional<Setting<?>> plain =
        Settings.all().stream().filter(each -> each.key().equals(key)).findFirst();
    if (plain.isPresent()) {
      plain.get().parse(value);
      return Optional.empty();
    }
    Map<String, Setting<?>> known = everyKey();
    Setting<?> setting = known.get(key);
    if (setting != null) {
      setting.parse(value);
      return Optional.empty();
    }
    String typed = key.toLowerCase(Locale.ROOT);
    return known.keySet().stream()
        .min(
            Comparator.comparingInt(
                each ->
                    LevenshteinDistance.getDefaultInstance()
                        .apply(typed, each.toLowerCase(Locale.ROOT))))
        .map(
            nearest -> key + " is not a setting, and has no effect. Did you mean " + nearest + "?");
  }

  /** The settings, with those that name a class spelt out for each serde. */
  private static Map<String, Setting<?>> everyKey() {
    Map<String, Setting<?>> known = new TreeMap<>();
    for (Setting<?> setting : Settings.all()) {
      if (!setting.key().contains(Setting.CLASS)) {
        known.put(setting.key(), setting);
        continue;
      }
      Registry registry = Registry.get();
      for (NodeSerde<?, ?> serde :
          setting.key().startsWith(PREFIX + "operator.")
              ? registry.operators()
              : registry.functions()) {
        Setting<?> spelt = setting.forClass(serde.getClassName());
        known.put(spelt.key(), spelt);
      }
    }
    return known;
  }
}
