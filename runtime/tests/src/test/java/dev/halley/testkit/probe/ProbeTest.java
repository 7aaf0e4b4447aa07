package dev.halley.testkit.probe;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.fuzz.ExampleQueries;
import dev.halley.version.SparkVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Checks what the compiler cannot see, on every function serde in the registry. */
class ProbeTest {
  private static final Path PAGE = Path.of("../../docs/support.md");

  private static Specimens specimens;

  @BeforeAll
  static void collect() {
    List<String> examples = new ArrayList<>(RareNodes.queries());
    examples.addAll(0, ExampleQueries.all().stream().map(Map.Entry::getValue).toList());
    specimens = new Specimens(LocalSpark.shared(), examples, RareNodes::built);
  }

  @AfterAll
  static void release() {
    specimens = null;
    SparkSession.clearActiveSession();
  }

  @Test
  void everyDeclaredCombinationFitsTheEngineAndGivesSparksType() {
    List<String> faults = new ArrayList<>();
    int converted = 0;
    for (FunctionSerde<?> serde : Registry.get().functions()) {
      Probe probe = new Probe(serde, specimens.of(serde));
      probe.faults().stream().limit(3).forEach(faults::add);
      converted += probe.converted();
    }
    if (!SparkVersion.V4_3.isReached()) {
      // Only from 4.3 do these have an ANSI mode. sql/versions reaches it.
      faults.removeIf(fault -> fault.matches("(Ceil|Floor): .* only the modes \\[LEGACY]"));
    }
    assertWithMessage("faults in %s conversions", converted).that(faults).isEmpty();
    System.out.println("The probe converted " + converted + " combinations of types.");
  }

  @Test
  void theManualHasTheSupportTables() throws IOException {
    assumeTrue(Runtime.version().feature() == 17, "some routes depend on the version of Java");
    String page = SupportPage.write(specimens);
    if (Boolean.getBoolean("halley.regenerate")) {
      Files.writeString(PAGE, page);
    }
    assertWithMessage("docs/support.md is stale; run this test with -Dhalley.regenerate=true")
        .that(Files.readString(PAGE))
        .isEqualTo(page);
  }
}
