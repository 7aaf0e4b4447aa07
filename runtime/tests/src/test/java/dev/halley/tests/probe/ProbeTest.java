package dev.halley.tests.probe;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.declared.KernelRow;
import dev.halley.testkit.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks what the compiler cannot see, on every function serde in the registry. */
class ProbeTest {
  private static final Path PAGE = Path.of("../../docs/support.md");

  private static Specimens specimens;

  @BeforeAll
  static void collect() {
    specimens = new Specimens(LocalSpark.shared());
  }

  @AfterAll
  static void release() {
    specimens = null;
    SparkSession.clearActiveSession();
  }

  @Test
  void everyDeclaredCombinationMakesDeclaredCallsAndGivesSparksType() {
    List<String> faults = new ArrayList<>();
    int converted = 0;
    for (FunctionSerde<?> serde : Registry.get().functions()) {
      Probe probe = new Probe(serde, specimens.of(serde), serde.declarations().kernelRows());
      probe.faults().stream().limit(3).forEach(faults::add);
      converted += probe.converted();
    }
    assertWithMessage("faults in %s conversions", converted).that(faults).isEmpty();
    System.out.println("The probe converted " + converted + " combinations of types.");
  }

  @ParameterizedTest
  @CsvSource({"(float) ->, (binary) ->, [float]", "(long) -> timestamp, (long) -> date, [bigint]"})
  void aCallOrAResultThatNoRowHasIsFound(String from, String to, String arguments) {
    FunctionSerde<?> serde =
        Registry.get().functions().stream()
            .filter(each -> each.getClassName().equals("SecondsToTimestamp"))
            .findFirst()
            .orElseThrow();
    List<KernelRow> rows =
        serde.declarations().kernelRows().stream()
            .map(
                row ->
                    new KernelRow(
                        row.kernel(), row.signature().replace(from, to), row.modes(), row.bounds()))
            .toList();
    assertThat(new Probe(serde, specimens.of(serde), rows).faults())
        .containsExactly(
            "SecondsToTimestamp"
                + arguments
                + " -> timestamp: no declared row takes its call of seconds_to_timestamp in LEGACY mode");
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
