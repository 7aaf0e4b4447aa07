package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.exec.cache.HalleyCacheToArrowExec;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark answers from a cache of its own format, and Halley from one that it has filled itself. */
class CacheTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT *, monotonically_increasing_id() FROM kept",
          "SELECT count(*) FROM kept",
          "SELECT k, max(s), sum(d) FROM kept WHERE f > 3 GROUP BY k",
          "SELECT m, a.id, a.id FROM kept a JOIN (SELECT id FROM kept WHERE s LIKE 'x1%') b ON a.id = b.id + 1");

  private final Differential sql = Differential.open();

  @BeforeEach
  void fill() {
    sql.set("spark.sql.inMemoryColumnarStorage.batchSize", 70)
        .set("spark.halley.batchSize", 50)
        .run(
            """
            CREATE TABLE t USING parquet AS
            SELECT id, int(id % 7) k, nullif(concat('x', id % 40), 'x3') s, decimal(nullif(id % 9, 0)) / 8 wide,
              CAST(nullif(id * 37 % 101, 5) AS DECIMAL(9, 2)) d, if(id % 90 = 0, double('NaN'), id / 50) f, id % 2 = 0 b,
              date_add(DATE'2020-01-01', int(id)) day, binary(string(id)) raw, array(nullif(id % 3, 0), id) l,
              map(id, named_struct('n', nullif(id % 2, 0))) m
            FROM range(0, 500, 1, 2)""");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource({
    "MEMORY_AND_DISK, true, FROM t",
    "MEMORY_ONLY_SER, false, FROM t",
    "DISK_ONLY, true, SELECT * FROM t DISTRIBUTE BY k SORT BY id",
    "OFF_HEAP, false, SELECT * FROM t DISTRIBUTE BY k SORT BY id",
    "NONE, true, SELECT * FROM t WHERE id < 0",
    "MEMORY_ONLY_2, true, 'SELECT *, java_method(\"java.lang.Math\", \"abs\", k) j FROM t'",
    "MEMORY_ONLY, false, 'SELECT *, java_method(\"java.lang.Math\", \"abs\", k) j FROM t'"
  })
  void eitherEngineReadsWhatHalleyCached(String level, boolean adaptive, String table) {
    sql.set("spark.sql.adaptive.enabled", adaptive);
    String cache = "CACHE TABLE kept OPTIONS (storageLevel '%s') AS %s".formatted(level, table);
    sql.run(cache);
    List<Supplier<Outcome>> runs = QUERIES.stream().map(this::expect).toList();
    cacheOnHalley(cache);
    for (int i = 0; i < runs.size(); i++) {
      Outcome outcome =
          runs.get(i).get().assertAgrees().assertSucceeded().assertRoute(Route.ACCELERATED);
      assertThat(Plans.all(outcome.plan(), HalleyRowToArrowExec.class)).isEmpty();
      Engines.withoutHalley(sql.spark(), runs.get(i)).assertAgrees();
    }
  }

  @Test
  void halleyReadsWhatSparkCached() {
    sql.run("CACHE TABLE kept AS FROM t");
    QUERIES.forEach(query -> sql.check(query, Route.ACCELERATED));
  }

  @ParameterizedTest
  @ValueSource(strings = {"id, k, s, d, wide, f, b, day, raw", "*", "id, repeat(s, 50000) large"})
  void batchesHaveSparksBoundsAndStatistics(String columns) {
    String cache = "CACHE TABLE kept AS SELECT " + columns + " FROM t";
    sql.run(cache);
    List<CachedBatch> sparks = batches();
    cacheOnHalley(cache);
    List<CachedBatch> halleys = batches();
    assertThat(sparks.size()).isGreaterThan(6);
    assertThat(halleys.stream().map(CacheTest::facts).toList())
        .isEqualTo(sparks.stream().map(CacheTest::facts).toList());
    assertThat(bytesOf(halleys)).isLessThan(bytesOf(sparks));
  }

  @Test
  void aFilterNeverMeetsTheRowsOfASkippedBatch() {
    String cache = "CACHE TABLE kept AS SELECT id, f FROM t";
    sql.run(cache);
    Supplier<Outcome> run = expect("SELECT f FROM kept WHERE 1 / (id - 70) < 1 AND id < 5");
    cacheOnHalley(cache);
    Outcome outcome = run.get().assertAgrees().assertSucceeded().assertRoute(Route.NATIVE);
    assertThat(Plans.all(outcome.plan(), HalleyCacheToArrowExec.class)).hasSize(1);
    assertThat(scanOf(outcome).longMetric("numOutputRows").value()).isEqualTo(70);
    assertThat(((Answer.Rows) outcome.actual()).rows()).hasSize(5);
  }

  private Supplier<Outcome> expect(String query) {
    return sql.expect(spark -> spark.sql(query), 0);
  }

  private void cacheOnHalley(String statement) {
    sql.run("DROP VIEW kept").spark().sql(statement);
  }

  private List<CachedBatch> batches() {
    return scanOf(sql.check("SELECT count(id) FROM kept", Route.NATIVE))
        .baseCacheRDD()
        .toJavaRDD()
        .collect();
  }

  private static InMemoryTableScanExec scanOf(Outcome outcome) {
    return Plans.all(outcome.plan(), InMemoryTableScanExec.class).get(0);
  }

  private static String facts(CachedBatch batch) {
    return batch.numRows() + " rows with " + ((DefaultCachedBatch) batch).stats();
  }

  private static int bytesOf(List<CachedBatch> batches) {
    return batches.stream()
        .flatMap(batch -> Arrays.stream(((DefaultCachedBatch) batch).buffers()))
        .mapToInt(buffer -> buffer.length)
        .sum();
  }
}
