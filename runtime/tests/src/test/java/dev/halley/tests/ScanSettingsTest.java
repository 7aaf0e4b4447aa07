package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scan honours what Spark's honours. */
class ScanSettingsTest {
  private final Differential sql = Differential.open();

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "parquet.filter.stats.enabled | false | n = 2",
        "parquet.filter.columnindex.enabled | false | n = 2",
        "spark.sql.parquet.filterPushdown.date | false | day = DATE'2020-01-02'",
        "spark.sql.parquet.filterPushdown.timestamp | false | moment < TIMESTAMP'1970-01-01'",
        "spark.sql.parquet.filterPushdown.decimal | false | money > 2",
        "spark.sql.parquet.filterPushdown.stringPredicate | false | name LIKE 'b%'",
        "spark.sql.parquet.pushdown.inFilterThreshold | 0 | n IN (2, 3)"
      })
  void statisticsCanBeTurnedOff(String setting, String value, String condition) {
    sql.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
        .run(
            "CREATE TABLE t USING parquet AS SELECT 1 AS n, DATE'2020-01-01' AS day, TIMESTAMP'2020-01-01' AS moment, 1.5 AS money, 'a' AS name");
    String query = "SELECT * FROM t WHERE " + condition;
    assertThat(Scans.total(sql.check(query, Route.NATIVE), "rowGroupsPruned")).isEqualTo(1);
    assertThat(Scans.total(sql.set(setting, value).check(query, Route.NATIVE), "rowGroupsPruned"))
        .isEqualTo(0);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 2", "2, 1, 1", "1, 1, 1"})
  void twoFieldsWithOneIdAreSparksToJudge(
      int writtenSecond, int readFirst, int readSecond, @TempDir Path folder) {
    String path = folder.resolve("t").toString();
    sql.set("spark.sql.parquet.fieldId.read.enabled", true)
        .spark()
        .range(3)
        .select(col("id").as("x", id(1)), expr("id + 5").as("y", id(writtenSecond)))
        .write()
        .parquet(path);
    StructType read =
        new StructType()
            .add("a", DataTypes.LongType, true, id(readFirst))
            .add("b", DataTypes.LongType, true, id(readSecond));
    var outcome =
        sql.compare(session -> session.read().schema(read).parquet(path), 0)
            .assertAgrees()
            .assertRoute(Route.NATIVE);
    assertThat(outcome.expected()).isInstanceOf(Answer.Failure.class);
  }

  private static Metadata id(int id) {
    return new MetadataBuilder().putLong("parquet.field.id", id).build();
  }

  @Test
  void aPartitionValueThatDoesNotFitIsSparksToJudge(@TempDir Path folder) throws IOException {
    sql.spark().range(3).write().parquet(folder.resolve("first").toString());
    Path partition = folder.resolve("first");
    for (String value : new String[] {"1.2345", "123456", "1.5"}) {
      partition = Files.move(partition, folder.resolve("p=" + value));
      sql.compare(
              session ->
                  session.read().schema("id LONG, p DECIMAL(4, 2)").parquet(folder.toString()),
              0)
          .assertAgrees()
          .assertRoute(Route.NATIVE);
    }
  }
}
