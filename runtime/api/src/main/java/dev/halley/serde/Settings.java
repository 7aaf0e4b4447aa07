package dev.halley.serde;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Declares Halley's settings, and reads them and Spark's for one session. The processor finds each
 * key as one text in this class.
 */
public final class Settings {
  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Boolean> ENABLED =
      flag("spark.halley.enabled", true, "Turns Halley on or off for the session.");
  public static final Setting<Boolean> EXPLAIN_ONLY =
      flag(
          "spark.halley.explainOnly",
          false,
          "Runs everything on Spark, and reports what Halley would do.");
  public static final Setting<Boolean> SHUFFLE =
      flag("spark.halley.shuffle.enabled", true, "Shuffles Arrow blocks in place of Spark's rows.");
  public static final Setting<Boolean> DROP_UNMATCHED =
      flag(
          "spark.halley.shuffle.dropUnmatched",
          true,
          "Lets the shuffle or broadcast of a large table wait for the other side of its join, and"
              + " leave out the rows that have no match.");
  public static final Setting<Boolean> DISPATCHER =
      flag(
          "spark.halley.dispatcher.enabled",
          true,
          "Runs Spark's own code for an expression without a kernel, so that its operator stays"
              + " native.");
  public static final Setting<Boolean> KERNELS =
      flag(
          "spark.halley.kernels.enabled",
          true,
          "When off, every expression that may go to the dispatcher does. Use it to rule out a"
              + " kernel as the cause of a problem.");
  public static final Setting<Boolean> ALWAYS_CONVERT =
      flag(
          "spark.halley.rows.alwaysConvert",
          false,
          "Converts the rows of Spark's operators to Arrow even where only light work follows.");
  public static final Setting<Boolean> STRICT =
      flag(
          "spark.halley.explain.fallback.strict.enabled",
          false,
          "Throws when an operator falls back without a reason, or when planning fails inside"
              + " Halley.");
  public static final Setting<Boolean> EXPRESSION_ENABLED =
      flag(
          "spark.halley.expression." + Setting.CLASS + ".enabled",
          true,
          "When off, operators that use this Catalyst expression stay on Spark.");
  public static final Setting<Boolean> EXPRESSION_INCOMPATIBLE =
      flag(
          "spark.halley.expression." + Setting.CLASS + ".allowIncompatible",
          false,
          "Runs this expression natively even where the result may differ from Spark's.");
  public static final Setting<Boolean> OPERATOR_ENABLED =
      flag(
          "spark.halley.operator." + Setting.CLASS + ".enabled",
          true,
          "When off, this operator stays on Spark.");
  public static final Setting<Boolean> OPERATOR_INCOMPATIBLE =
      flag(
          "spark.halley.operator." + Setting.CLASS + ".allowIncompatible",
          false,
          "Runs this operator natively even where the result may differ from Spark's.");
  public static final Setting<Integer> BATCH_SIZE =
      declare(
          "spark.halley.batchSize",
          "8192",
          "a whole number from 1 to 1048576",
          Settings::batchSize,
          "The rows in one Arrow batch.");
  public static final Setting<Long> MEMORY =
      declare(
          "spark.halley.memory.limit",
          "0",
          "a size such as 512m",
          JavaUtils::byteStringAsBytes,
          "The native memory that the tasks of one executor share when Spark has no off-heap pool."
              + " 0 chooses a size that keeps the executor inside its container.");

  private final SQLConf sql;

  public Settings(SQLConf sql) {
    this.sql = sql;
  }

  /** A setting has a value that it does not allow. */
  public static final class BadValue extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    BadValue(String message, Throwable cause) {
      super(message, cause);
    }
  }

  /** Every setting, in the manual's order. */
  public static List<Setting<?>> all() {
    return List.copyOf(ALL);
  }

  public <T> T get(Setting<T> setting) {
    return setting.parse(sql.getConfString(setting.key(), setting.defaultValue()));
  }

  /** Spark's own settings. */
  public SQLConf sql() {
    return sql;
  }

  /** The value of a setting that only some versions of Spark have. */
  @SuppressWarnings("unchecked") // The caller knows the setting's type.
  public <T> T sparks(String key, T whenAbsent) {
    ConfigEntry<T> entry = (ConfigEntry<T>) ConfigEntry.findEntry(key);
    return entry == null ? whenAbsent : sql.getConf(entry);
  }

  private static Setting<Boolean> flag(String key, boolean defaultValue, String doc) {
    return declare(key, String.valueOf(defaultValue), "true or false", Settings::bool, doc);
  }

  private static <T> Setting<T> declare(
      String key, String defaultValue, String expected, Function<String, T> parser, String doc) {
    Setting<T> setting = new Setting<>(key, defaultValue, expected, parser, doc);
    ALL.add(setting);
    return setting;
  }

  private static boolean bool(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.parseBoolean(text);
  }

  private static int batchSize(String text) {
    int rows = Integer.parseInt(text);
    if (rows < 1 || rows > 1 << 20) {
      throw new IllegalArgumentException(text);
    }
    return rows;
  }
}
