package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Reads the public test files of Spark and of the Parquet project, on both engines. */
class ParquetCorpusTest {
  /** For the files whose schema Spark cannot infer. */
  private static final Map<String, String> SCHEMAS =
      Map.of(
          "byte_stream_split_extended.gzip.parquet",
              "float_plain FLOAT, decimal_plain DECIMAL(7, 3), flba5_plain BINARY",
          "float16_nonzeros_and_nans.parquet", "x BINARY",
          "float16_zeros_and_nans.parquet", "x BINARY",
          "floating_orders_nan_count.parquet", "float_ieee754 FLOAT, double_typedef DOUBLE",
          "map_no_value.parquet", "my_map MAP<INT, INT>, my_list ARRAY<INT>",
          "unknown-logical-type.parquet", "`column with known type` STRING",
          "group-field-with-enum-as-logical-annotation.parquet", "my_list ARRAY<STRING>",
          "interval-using-fixed-len-byte-array.parquet", "duration BINARY",
          "timestamp-nanos.parquet", "birthday BIGINT");

  /** The files that Spark's reader must read. The engine reads all others that Spark can read. */
  private static final Pattern HANDED_OVER =
      Pattern.compile(
          String.join(
              "|",
              // The old calendar.
              "/before_1582_.*_v(2_4_6|3_2_0)",
              // Old layouts of lists and maps.
              "/(old|proto|repeated)[-_]",
              "/(nested-array-struct|parquet-thrift-compat|incorrect_map_schema)",
              // Types that the engine does not read.
              "/(null_list|void_in_parquet|float16|timestamp-nanos|interval-using)",
              // A malformed footer, and a wrong page checksum.
              "/dict-page-offset-zero",
              "test-data/delta_length_byte_array"));

  @TestFactory
  Stream<DynamicTest> sparksTestData() throws IOException, URISyntaxException {
    return filesIn(Path.of(getClass().getResource("/test-data").toURI()));
  }

  @TestFactory
  Stream<DynamicTest> parquetTesting() throws IOException {
    // Tests run in runtime/tests, and the default is a sibling of the checkout.
    Path folder =
        Path.of(System.getProperty("halley.shared", "../../../shared"), "parquet-testing");
    assumeTrue(
        Files.isDirectory(folder), "no parquet-testing folder; name its parent in halley.shared");
    return filesIn(folder);
  }

  private static Stream<DynamicTest> filesIn(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
    }
    assertThat(files).isNotEmpty();
    Differential sql = Differential.open();
    return files.stream()
        .map(file -> dynamicTest(file.getFileName().toString(), () -> check(sql, file)))
        .onClose(sql::close);
  }

  private static void check(Differential sql, Path file) {
    String name = file.getFileName().toString();
    Outcome outcome =
        sql.compare(
            spark -> {
              DataFrameReader reader = spark.read();
              return (SCHEMAS.containsKey(name) ? reader.schema(SCHEMAS.get(name)) : reader)
                  .parquet(file.toString());
            },
            0);
    outcome.assertAgrees().assertRoute(Route.NATIVE);
    if (outcome.expected() instanceof Answer.Rows) {
      assertThat(Scans.handedOver(outcome))
          .isEqualTo(HANDED_OVER.matcher(file.toString()).find() ? 1 : 0);
    }
  }
}
