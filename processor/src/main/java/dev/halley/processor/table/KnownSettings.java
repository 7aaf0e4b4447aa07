package dev.halley.processor.table;

import dev.halley.processor.report.Resources;
import dev.halley.processor.report.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.StandardLocation;

/** The settings of the Spark and the Halley on the class path, from the texts in their classes. */
public final class KnownSettings {
  private static final List<String> CLASSES =
      List.of(
          "dev/halley/serde/Settings",
          "org/apache/spark/sql/internal/SQLConf$",
          "org/apache/spark/sql/internal/SqlApiConfHelper$",
          "org/apache/spark/sql/internal/StaticSQLConf$");

  /** A key that is this close to a known one is taken for a slip of the pen. */
  private static final int NEAR = 2;

  /** Namespaces inside Spark SQL's that belong to catalogs and to other libraries. */
  private static final String FOREIGN = "spark\\.sql\\.(catalog|hive|iceberg|connect)\\..*";

  private final Resources resources;
  private final Set<String> keys = new HashSet<>();

  public KnownSettings(Resources resources) {
    this.resources = resources;
  }

  /**
   * What to tell an author whose key does not exist. Only Spark SQL's and Halley's can be listed.
   */
  public Optional<String> doubt(String key) {
    if (key.isEmpty()
        || keys().contains(key)
        || key.matches(FOREIGN)
        || keys.contains(
            key.replaceFirst("^(spark\\.halley\\.\\w+\\.).+(\\.\\w+)$", "$1<Class>$2"))) {
      return Optional.empty();
    }
    boolean isListed = key.startsWith("spark.sql.") || key.startsWith("spark.halley.");
    return isListed || keys.stream().anyMatch(known -> Words.distance(key, known) <= NEAR)
        ? Words.didYouMean(key, keys)
        : Optional.empty();
  }

  private Set<String> keys() {
    if (keys.isEmpty()) {
      var key = java.util.regex.Pattern.compile("spark\\.[\\w.<>-]+");
      CLASSES.stream()
          .flatMap(name -> resources.read(StandardLocation.CLASS_PATH, name + ".class").stream())
          .flatMap(text -> key.matcher(text).results())
          .forEach(found -> keys.add(found.group()));
    }
    return keys;
  }
}
