package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.serde.Reason;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.fuzz.Coverage;
import dev.halley.testkit.fuzz.Coverage.Function;
import dev.halley.testkit.fuzz.Coverage.Route;
import java.util.List;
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
  void onlyFunctionsThatNeedAnotherJarAreUntried() {
    assertThat(names(Route.UNTRIED))
        .containsExactly("from_avro", "from_protobuf", "schema_of_avro", "to_avro", "to_protobuf");
  }

  @Test
  void onlyTheListedFunctionsLeaveTheirOperatorToSpark() {
    assertThat(names(Route.SPARK))
        .containsExactly(
            "input_file_block_length",
            "input_file_block_start",
            "input_file_name",
            "is_variant_null",
            "parse_json",
            "schema_of_variant",
            "st_asbinary",
            "st_geogfromwkb",
            "st_geomfromwkb",
            "st_setsrid",
            "st_srid",
            "to_variant_object",
            "try_parse_json",
            "try_variant_get",
            "variant_get");
  }

  private static List<String> names(Route route) {
    return coverage.on(route).stream().map(Function::name).toList();
  }
}
