package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.fuzz.Difference;
import dev.halley.testkit.fuzz.FileFuzzer;
import dev.halley.testkit.fuzz.Fuzzer;
import dev.halley.testkit.fuzz.PlanFuzzer;
import dev.halley.testkit.fuzz.WriteFuzzer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Short runs of the fuzzers. {@code halley fuzz} makes the long ones. */
class FuzzTest {
  private static final int DRAWS = 400;
  private static final int PLANS = 120;
  private static final int WRITES = 40;
  private static final int READS = 80;

  @Test
  void findsNoDifference() {
    Fuzzer fuzzer = new Fuzzer(LocalSpark.shared(), 1, function -> true);
    List<Difference> differences = new ArrayList<>();
    for (int i = 0; i < DRAWS; i++) {
      fuzzer.step().ifPresent(differences::add);
    }
    assertThat(differences).isEmpty();
    assertThat(fuzzer.onKernels()).isAtLeast(DRAWS / 2);
  }

  @Test
  void findsNoDifferenceInWholeQueries() {
    try (PlanFuzzer fuzzer = new PlanFuzzer(LocalSpark.shared(), 1, false)) {
      for (int i = 0; i < PLANS; i++) {
        assertThat(fuzzer.step()).isEmpty();
      }
      assertThat(fuzzer.compared() - fuzzer.failedOnSpark()).isAtLeast(PLANS / 2);
    }
  }

  @Test
  void findsNoDifferenceInWrittenFiles() {
    WriteFuzzer fuzzer = new WriteFuzzer(LocalSpark.shared(), 1);
    for (int i = 0; i < WRITES; i++) {
      assertThat(fuzzer.step()).isEmpty();
    }
    assertThat(fuzzer.failedOnSpark()).isLessThan(WRITES / 2);
  }

  @Test
  void findsNoDifferenceInTextFiles() {
    FileFuzzer fuzzer = new FileFuzzer(LocalSpark.shared(), 1);
    for (int i = 0; i < READS; i++) {
      assertThat(fuzzer.step()).isEmpty();
    }
    FileFuzzer.Tally tally = fuzzer.tally();
    assertThat(tally.scanned()).isAtLeast(READS / 3);
    assertThat(tally.calls()).isAtLeast(READS / 20);
    assertThat(tally.oddLines()).isGreaterThan(0);
    assertThat(tally.oddLines()).isLessThan(tally.rows() * 3 / 4);
  }

  @Test
  void largeValuesAndHotKeysKeepToTheirBounds() {
    try (PlanFuzzer fuzzer = new PlanFuzzer(LocalSpark.shared(), 1, true)) {
      for (int i = 0; i < PLANS / 4; i++) {
        assertThat(fuzzer.step()).isEmpty();
      }
      assertThat(fuzzer.highest().counted()).isAtLeast(4 << 20);
      assertThat(fuzzer.highest().batch()).isAtLeast(256 << 10);
    }
  }
}
