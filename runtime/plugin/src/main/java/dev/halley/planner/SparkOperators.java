package dev.halley.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.jspecify.annotations.Nullable;

/** The reasons for those of Spark's operators that no serde claims, from spark-operators.txt. */
public final class SparkOperators {
  private static final Pattern SETTING = Pattern.compile("set (\\S+)=(\\S+)(?:; risk: |$)(.*)");
  private static final List<Entry> ENTRIES =
      Stream.of(read().split("(\r?\n){2,}"))
          .map(paragraph -> paragraph.lines().filter(line -> !line.startsWith("#")).toList())
          .filter(lines -> !lines.isEmpty())
          .map(SparkOperators::entry)
          .toList();

  /**
   * One operation of the user's.
   *
   * @param keys its operators, each as the simple names of the classes that must all be present
   */
  public record Entry(List<List<String>> keys, Reason reason) {}

  private SparkOperators() {}

  public static List<Entry> entries() {
    return ENTRIES;
  }

  /** The reason of the first entry that fits. */
  static Optional<Reason> reasonFor(SparkPlan operator) {
    Set<String> names = new HashSet<>();
    addNames(operator.getClass(), names);
    for (int i = 0; i < operator.productArity(); i++) {
      addNamesOfField(operator.productElement(i), names);
    }
    return reasonFor(names);
  }

  /** The same, given the simple names of an operator's classes, and of those of its fields. */
  public static Optional<Reason> reasonFor(Set<String> names) {
    return ENTRIES.stream()
        .filter(entry -> entry.keys().stream().anyMatch(names::containsAll))
        .map(Entry::reason)
        .findFirst();
  }

  private static void addNamesOfField(@Nullable Object field, Set<String> names) {
    if (field instanceof HadoopFsRelation files) {
      addNames(files.fileFormat().getClass(), names);
    } else if (field instanceof HiveTableRelation table) {
      table.tableMeta().storage().serde().foreach(name -> names.add(name.replaceAll(".*[.]", "")));
    } else if (field != null && !(field instanceof SparkPlan)) {
      addNames(field.getClass(), names);
    }
  }

  /** Another library's class counts only for the types of Spark's that it extends. */
  private static void addNames(@Nullable Class<?> type, Set<String> names) {
    if (type != null) {
      if (type.getName().startsWith("org.apache.spark.sql.")) {
        names.add(type.getSimpleName());
      }
      addNames(type.getSuperclass(), names);
      List.of(type.getInterfaces()).forEach(each -> addNames(each, names));
    }
  }

  private static Entry entry(List<String> lines) {
    List<List<String>> keys =
        Stream.of(lines.get(0).split(" ")).map(key -> List.of(key.split("[+]"))).toList();
    List<String> words = List.of(lines.get(1).split(": ", 2));
    Remedy remedy = lines.size() > 2 ? remedy(lines.get(2)) : null;
    return new Entry(
        keys, new Reason(Reason.Code.NO_SERDE, words.get(0), null, null, words.get(1), remedy));
  }

  private static Remedy remedy(String line) {
    Matcher setting = SETTING.matcher(line);
    return setting.matches()
        ? new Remedy.Set(setting.group(1), setting.group(2), setting.group(3))
        : new Remedy.Advice(line);
  }

  private static String read() {
    try (InputStream bytes = SparkOperators.class.getResourceAsStream("spark-operators.txt")) {
      return new String(requireNonNull(bytes).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
