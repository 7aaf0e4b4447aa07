package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.serde.Reason;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.fuzz.Coverage;
import dev.halley.testkit.fuzz.Coverage.Function;
import dev.halley.testkit.fuzz.Coverage.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the documented examples of every scalar function in Spark's registry. */
class CoverageTest {
  private static Coverage coverage;

  @BeforeAll
  static void measure() {
    coverage = Coverage.measure(LocalSpark.shared());
  }

  @Test
  void everyExampleGivesSparksAnswer() {
    assertThat(coverage.differences()).isEmpty();
  }

  @Test
  void everyFunctionHasASerde() {
    for (Function function : coverage.functions()) {
      assertWithMessage("%s", function)
          .that(function.reasons().stream().map(Reason::code).toList())
          .doesNotContain(Reason.Code.NO_SERDE);
    }
  }

  @Test
  void everyFunctionIsTried() {
    assertThat(names(Route.UNTRIED)).isEmpty();
  }

  /** Every other function keeps its operator native, on a kernel or in the dispatcher. */
  @Test
  void eachFunctionThatLeavesItsOperatorToSparkIsInTheManualWithItsReason() throws IOException {
    Map<String, String> listed = new HashMap<>();
    for (String line : Files.readAllLines(Path.of("../../docs/dispatcher.md"))) {
      String[] cells = line.split(" ?\\| ?", -1);
      if (cells.length == 4 && cells[1].matches("`\\w+`(, `\\w+`)*")) {
        for (String name : cells[1].replace("`", "").split(", ", -1)) {
          listed.put(name, cells[2].replace("`", "").toLowerCase(Locale.ROOT));
        }
      }
    }
    assertThat(names(Route.SPARK)).containsExactlyElementsIn(listed.keySet());
    for (Function function : coverage.on(Route.SPARK)) {
      assertWithMessage("the reasons of %s", function.name())
          .that(function.reasons().toString().toLowerCase(Locale.ROOT))
          .contains(listed.get(function.name()));
    }
  }

  private static List<String> names(Route route) {
    return coverage.on(route).stream().map(Function::name).toList();
  }
}
