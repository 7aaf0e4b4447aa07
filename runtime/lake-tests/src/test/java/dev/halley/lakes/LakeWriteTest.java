package dev.halley.lakes;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.SmallDisk;
import dev.halley.testkit.Written;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Lakes.class)
class LakeWriteTest {
  private static final String ROWS =
      "SELECT id, id % 2 k, md5(string(id)) s, if(id = 5, double('NaN'), id / 3) d FROM range(0, 30000, 1, 1)";

  private final Differential sql = Differential.open();
  @TempDir Path folder;

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "PARTITIONED BY (k)"})
  void deltaRecordsTheSameStatistics(String partitioning) {
    String create =
        """
        CREATE TABLE %s USING delta %s LOCATION '%s' AS
        SELECT *, if(id > 25000, NULL, repeat('é', int(id %% 3000)) || id) long, string(NULL) none,
          (id / -7)::DECIMAL(8, 2) small, ((id - 900) * 1e20)::DECIMAL(30, 2) large, named_struct('s', s) nested
        FROM (%s)""";
    Written sparks = new Written(folder.resolve("spark"));
    Written halleys = new Written(folder.resolve("halley"));
    sql.set("parquet.block.size", 200_000).set("spark.sql.files.maxRecordsPerFile", 26000);
    Answer expected = sql.answerOfSpark(create.formatted("a", partitioning, sparks.folder(), ROWS));
    sql.write(create.formatted("b", partitioning, halleys.folder(), ROWS), expected)
        .assertAgrees()
        .assertSucceeded()
        .assertRoute(Route.NATIVE);
    assertThat(halleys.byHalley()).isEqualTo(2);
    assertThat(halleys.rowGroups()).isGreaterThan(2);
    assertThat(log(halleys)).isEqualTo(log(sparks));
  }

  private Answer log(Written table) {
    return sql.answerOfSpark(
        "SELECT add.stats FROM json.`%s/_delta_log/*.json` WHERE add.size > 0 ORDER BY 1"
            .formatted(table.folder()));
  }

  @Test
  void aDataFrameIsSavedToDeltaInFilesAboutAsSmall() {
    Written sparks = new Written(folder.resolve("spark"));
    Written halleys = new Written(folder.resolve("halley"));
    sql.run("CREATE TABLE t USING delta LOCATION '%s' AS %s".formatted(sparks.folder(), ROWS));
    sql.spark().sql(ROWS).write().format("delta").save(halleys.folder().toString());
    assertThat(halleys.byHalley()).isEqualTo(1);
    assertThat(halleys.facts()).isEqualTo(sparks.facts());
    assertThat(halleys.bytes()).isAtMost(sparks.bytes() / 10 * 11);
  }

  /** It writes its partitions on several threads. */
  @Test
  void optimizeIsEncodedToo() {
    sql.set("spark.sql.files.maxRecordsPerFile", 9000)
        .run(
            "CREATE TABLE t USING delta PARTITIONED BY (k) LOCATION '%s' AS %s"
                .formatted(folder, ROWS))
        .set("spark.sql.files.maxRecordsPerFile", 0);
    String sums = "SELECT count(*), sum(hash(*)) FROM t";
    Answer before = sql.answerOfSpark(sums);
    sql.spark().sql("OPTIMIZE t");
    assertThat(new Written(folder).byHalley()).isEqualTo(2);
    assertThat(sql.check(sums, Route.NATIVE).expected()).isEqualTo(before);
  }

  @Test
  void icebergRollsItsFilesAndLeavesNoneAfterAFullDisk() {
    Lakes.assumeIceberg();
    sql.set(SmallDisk.SETTING, SmallDisk.class.getName())
        .set("spark.sql.catalog.small", "org.apache.iceberg.spark.SparkCatalog")
        .set("spark.sql.catalog.small.type", "hadoop")
        .set("spark.sql.catalog.small.warehouse", "small://" + folder)
        .run(
            "CREATE TABLE small.t USING iceberg PARTITIONED BY (k) TBLPROPERTIES ('write.target-file-size-bytes' = 200000, 'write.distribution-mode' = 'none') AS %s LIMIT 0"
                .formatted(ROWS));
    String insert = "INSERT INTO small.t " + ROWS;
    SmallDisk.leave(200_000);
    Exception error = assertThrows(Exception.class, () -> sql.spark().sql(insert));
    assertThat(Throwables.getRootCause(error)).hasMessageThat().isEqualTo(SmallDisk.FULL);
    Written files = new Written(folder);
    assertThat(files.files()).isEmpty();

    SmallDisk.leave(Long.MAX_VALUE);
    sql.spark().sql(insert);
    assertThat(files.byHalley()).isGreaterThan(2);
    assertThat(
            sql.spark().sql("SELECT sum(file_size_in_bytes) FROM small.t.files").first().getLong(0))
        .isEqualTo(files.bytes());
    String sums = "SELECT count(*), sum(hash(*)) FROM ";
    assertThat(sql.check(sums + "small.t", Route.NATIVE).expected())
        .isEqualTo(sql.answerOfSpark(sums + "(" + ROWS + ")"));
  }
}
