package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import dev.halley.testkit.SqlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness must notice what it is there to notice. A second query plays the faulty engine. */
class HarnessTest {
  private static Differential sql;

  @BeforeAll
  static void open() {
    sql =
        Differential.open()
            .run("CREATE TEMP VIEW t AS SELECT id, id div 3 AS k FROM range(0, 9, 1, 1)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT 0.0D                          | SELECT -0.0D                                   | Only from Spark: 1
          SELECT 0.3D                          | SELECT 0.1D + 0.2D                             | 0.30000000000000004
          SELECT CAST(X'ff' AS STRING)         | SELECT CAST(X'fe' AS STRING)                   | X'ff'
          SELECT 'a' COLLATE UTF8_LCASE        | SELECT 'A' COLLATE UTF8_LCASE                  | 'A'
          SELECT array(map(1, 0.0F))           | SELECT array(map(1, -0.0F))                    | -0.0
          SELECT 1                             | SELECT 1L                                      | [int], not [bigint]
          VALUES 1, 1, 2                       | VALUES 1, 2, 2                                 | Only from this run: 1
          SELECT 1 / 0                         | SELECT CAST('x' AS INT)                        | CAST_INVALID_INPUT
          SELECT 1 / 0                         | SELECT 1D                                      | DIVIDE_BY_ZERO
          SELECT id FROM t ORDER BY k          | SELECT id FROM t ORDER BY k DESC               | wrong order
          SELECT id FROM t ORDER BY k LIMIT 4  | VALUES 0L, 1L, 2L, 6L                          | Only from this run: 1
          SELECT id FROM t                     | SELECT id FROM t ORDER BY id DESC              |
          SELECT id FROM t ORDER BY k LIMIT 4  | VALUES 2L, 0L, 1L, 5L                          |
          SELECT id FROM t ORDER BY k LIMIT 2 OFFSET 2 | VALUES 0L, 4L                          |
          SELECT double('NaN')                 | SELECT double('NaN')                           |
          """)
  void comparison(String oracle, String other, String difference) {
    String found = difference(oracle, other, 0);
    if (difference == null) {
      assertThat(found).isEmpty();
    } else {
      assertThat(found).contains(difference);
    }
  }

  @Test
  void aToleranceAllowsRoundingAndNoMore() {
    assertThat(difference("VALUES 0.3D, 1D", "VALUES 1D, 0.1D + 0.2D", 1e-12)).isEmpty();
    assertThat(difference("SELECT 0.3D", "SELECT 0.3000001D", 1e-12)).isNotEmpty();
  }

  private static String difference(String oracle, String other, double tolerance) {
    var spark = sql.spark();
    return Engines.withoutHalley(
        spark,
        () ->
            Comparison.difference(
                    spark.sql(oracle),
                    Answer.of(spark.sql(oracle)),
                    Answer.of(spark.sql(other)),
                    tolerance)
                .orElse(""));
  }

  @Test
  void aWrongRouteFails() {
    String query = "SELECT id + 1 FROM t";
    sql.check(query, Route.NATIVE);
    assertThrows(AssertionError.class, () -> sql.check(query, Route.spark("+")));
    assertThrows(AssertionError.class, () -> sql.check(query, Route.dispatched("+")));
    try (Differential other =
        Differential.open().set("spark.halley.operator.RangeExec.enabled", false)) {
      AssertionError error =
          assertThrows(
              AssertionError.class, () -> other.check("SELECT * FROM range(3)", Route.NATIVE));
      assertThat(error).hasMessageThat().contains("Range stays on Spark");
    }
  }

  @Test
  void aFileNamesEachQueryThatFails(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f.sql"),
            """
            -- matrix: spark.sql.ansi.enabled=true,false
            -- route: native
            SELECT 1 / id FROM range(2);
            -- route: native, fails: DIVIDE_BY_ZERO
            SELECT id FROM range(2);
            """);
    SqlFile parsed = SqlFile.read(file);
    assertThat(parsed.matrix()).hasSize(2);
    AssertionError error = assertThrows(AssertionError.class, () -> parsed.run(Map.of()));
    assertThat(error)
        .hasMessageThat()
        .containsMatch("(?s)f.sql:3.*fails on Spark too.*f.sql:5.*must fail with DIVIDE_BY_ZERO");
  }

  @Test
  void aQueryNeedsARoute(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("f.sql"), "SET a=b;\nSELECT 1;\n");
    assertThat(assertThrows(IllegalArgumentException.class, () -> SqlFile.read(file)))
        .hasMessageThat()
        .contains("f.sql:2: a query needs");
  }
}
