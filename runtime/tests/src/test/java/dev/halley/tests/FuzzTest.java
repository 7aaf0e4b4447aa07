package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.fuzz.Difference;
import dev.halley.testkit.fuzz.Fuzzer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short run of the fuzzer. {@code halley fuzz} is the long one. */
class FuzzTest {
  private static final int DRAWS = 400;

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
}
