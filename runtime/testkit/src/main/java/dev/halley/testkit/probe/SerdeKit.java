package dev.halley.testkit.probe;

import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.UnprocessedSerdes;
import dev.halley.testkit.fuzz.Fuzzer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * Tests the function serdes of your own jars, as Halley's are tested.
 *
 * <pre>{@code
 * SerdeKit.check("abbreviate('Edmond Halley', 7)");
 * }</pre>
 */
public final class SerdeKit {
  private static final int DRAWS_FOR_EACH_EXAMPLE = 100;
  private static final int SHOWN = 20;

  private SerdeKit() {}

  /** As {@link #check(SparkSession, String...)}, in the shared session. */
  public static void check(String... examples) {
    check(LocalSpark.shared(), examples);
  }

  /**
   * Converts every combination of types that the serdes declare, and then compares the scalar ones
   * with Spark on random values. The system property {@code halley.seed} changes those.
   *
   * @param spark a session that knows the functions
   * @param examples calls with constant arguments, which together reach each overload
   */
  public static void check(SparkSession spark, String... examples) {
    UnprocessedSerdes.requireNone();
    Collection<FunctionSerde<?>> serdes = Registry.get().addedFunctions();
    if (serdes.isEmpty()) {
      throw new AssertionError("No jar on the class path adds a serde for a function.");
    }
    // An example that Spark rejects would otherwise only show as an overload that none reaches.
    Stream.of(examples).forEach(example -> spark.sql("SELECT " + example));
    require(Probe.faultsOf(serdes, spark, List.of(examples)));

    Fuzzer fuzzer = Fuzzer.ofExamples(spark, Long.getLong("halley.seed", 1), List.of(examples));
    List<String> faults = new ArrayList<>();
    for (int i = 0;
        fuzzer.hasWork() && faults.isEmpty() && i < DRAWS_FOR_EACH_EXAMPLE * examples.length;
        i++) {
      fuzzer.step().ifPresent(difference -> faults.add(difference.toString()));
    }
    require(faults);
    require(
        serdes.stream()
            .map(FunctionSerde::getClassName)
            .filter(fuzzer.unreached()::contains)
            .map(name -> name + ": no random call ran on its kernels")
            .toList());
  }

  private static void require(List<String> faults) {
    if (!faults.isEmpty()) {
      throw new AssertionError(faults.stream().limit(SHOWN).collect(Collectors.joining("\n")));
    }
  }
}
