package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.halley.engine.MemoryPeaks;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work and memory stay in proportion, whatever the size of a value or the cost of a row. */
class LargeValuesTest {
  private static final int LIMIT = 16 << 20;
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final CountDownLatch ENDED = new CountDownLatch(1);
  private static Differential sql;

  @BeforeAll
  static void createTables() {
    sql =
        Differential.open()
            .set("spark.halley.memory.limit", LIMIT)
            .run(
                "CREATE TABLE t USING parquet AS SELECT id, int(id) AS n FROM range(0, 600, 1, 1)",
                "CREATE TABLE many USING parquet AS SELECT id FROM range(0, 8000, 1, 1)",
                "CREATE TABLE lists USING parquet AS SELECT id, sequence(id, id + if(id BETWEEN 50 AND 99, 20000, 2)) AS a FROM range(0, 5000, 1, 1)");
  }

  @AfterAll
  static void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(array_max(a)) FROM lists",
        "SELECT crc32(s), length(s) FROM (SELECT /*+ REPARTITION(3) */ repeat(string(id), 9000) AS s FROM t)",
        "SELECT id % 7, crc32(max(repeat(string(id), 9000))) FROM t GROUP BY 1",
        "SELECT count(x), sum(x) FROM t LATERAL VIEW explode(sequence(id, id + 5000)) AS x",
        "SELECT sum(x - a[greatest(p - 1, 0)]) FROM lists LATERAL VIEW posexplode(a) AS p, x WHERE id < 53",
        "SELECT id, hash(transform(a, (x, i) -> x * a[i] / size(a))) FROM lists WHERE id < 60",
        "SELECT id, hash(transform(sequence(0, 40), x -> filter(a, y -> y > x * 400))) FROM lists WHERE id < 55",
        "SELECT id, exists(sequence(0L, 30000L, 3L), k -> k = id * 50), forall(sequence(1L, 9000L), k -> k <> id) FROM t",
        "SELECT t.id, a[n % 3], size(array_distinct(a)), a IS NULL FROM t LEFT JOIN lists l ON nullif(t.id % 4, 3) + 49 = l.id",
        "SELECT hash(a) FROM (SELECT t.id, a FROM t JOIN lists l ON t.id % 2 + 49 = l.id ORDER BY t.id DESC OFFSET 1)",
        "SELECT id % 2, n % 3, hash(max(sequence(id, id + 4000))) FROM t GROUP BY CUBE (1, 2)",
        "SELECT id, hash(if(n % 9 = 0, sequence(id, id + 9000), array(id))) FROM t",
        "SELECT id, if(n < 9, length(space(n * 3000000)), 0) FROM t WHERE n <> 8 AND (n = 0 OR n > 7)",
      })
  void batchesKeepToTheirSize(String query) {
    check(query, Route.NATIVE);
  }

  @Test
  void theDispatcherEndsABatchOfLargeResults() {
    check(
        "SELECT crc32(repeat(string(int(rand(1) * 9)), 9000)), rand(2) FROM t", Route.ACCELERATED);
    check("SELECT id, array_insert(array(id), 9000, id)[n] FROM t", Route.ACCELERATED);
    check(
        "SELECT count(*) FROM (SELECT /*+ REPARTITION(2) */ array_insert(array(id), 9000, id) AS a FROM t) WHERE a[int(rand(1))] > 5",
        Route.ACCELERATED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat('x', n + 900000000)",
        "space(n + 900000000)",
        "lpad('x', n + 900000000, 'y')",
        "replace(repeat('x', n + 90000), 'x', repeat('y', 90000))",
        "regexp_replace(repeat('x', n + 90000), 'x', repeat('y', 9000))",
        "array_join(transform(sequence(n, 90000), x -> 'a'), repeat('y', 90000))",
        "sequence(id, 900000000)",
        "transform(sequence(id, 90000), x -> sequence(x, 90000))",
        "array_repeat(id, 9000000)",
        "array_insert(array(id), 9000000, id)",
        "collect_list(sequence(id, 40000))",
      })
  void aValueBeyondTheLimitIsAClearError(String value) {
    Answer answer = Answer.of(sql.spark().sql("SELECT hash(" + value + ") FROM t"));
    assertThat(((Answer.Failure) answer).error())
        .hasMessageThat()
        .contains("limit for a value is 64 MiB; raise spark.halley.memory.limit");
  }

  @Test
  void aTaskThatRunsAloneHasMostOfTheLimit() {
    MemoryPeaks.take();
    sql.check(
        "SELECT sum(n * id) FROM (SELECT id, row_number() OVER (ORDER BY hash(id), id) AS n FROM range(0, 400000, 1, 1))",
        Route.NATIVE);
    assertThat(MemoryPeaks.take().counted()).isIn(Range.closed(LIMIT * 6L / 10, (long) LIMIT));
  }

  @Test
  void aSemiJoinStopsSoonAfterAMatch() {
    register("counted", id -> id);
    String query =
        "SELECT count(*) FROM t WHERE EXISTS (SELECT 1 FROM many m WHERE t.id % 2 = m.id % 2 AND counted(t.id + m.id) > 3)";
    sql.check(query, Route.ACCELERATED);
    assertThat(callsOf(query)).isLessThan(2 * 600);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT slow(id) FROM many LIMIT 3",
        "SELECT id FROM many WHERE slow(id) > 4 LIMIT 3",
        "SELECT id FROM range(0, 8000, 1, 1) WHERE slow(id) > 4 LIMIT 3"
      })
  void aLimitDoesNotWaitForAWholeDispatchedBatch(String query) {
    register(
        "slow",
        id -> {
          Thread.sleep(5);
          return id;
        });
    sql.check(query, Route.ACCELERATED);
    assertThat(callsOf(query)).isLessThan(500);
  }

  @Test
  void aCancelledTaskEndsWithinADispatchedBatch() throws InterruptedException {
    register(
        "cancels",
        id -> {
          TaskContext task = TaskContext.get();
          if (id == 100) {
            task.addTaskCompletionListener((TaskCompletionListener) ended -> ENDED.countDown());
            sql.spark().sparkContext().cancelAllJobs();
            while (!task.isInterrupted()) {
              Thread.onSpinWait();
            }
          }
          return id;
        });
    CALLS.set(0);
    assertThat(Answer.of(sql.spark().sql("SELECT sum(cancels(id)) FROM many")))
        .isInstanceOf(Answer.Failure.class);
    ENDED.await();
    assertThat(CALLS.get()).isEqualTo(101);
  }

  private static void register(String name, UDF1<Long, Long> function) {
    UDF1<Long, Long> counted =
        id -> {
          CALLS.incrementAndGet();
          return function.call(id);
        };
    sql.spark().udf().register(name, counted, DataTypes.LongType);
  }

  private static int callsOf(String query) {
    CALLS.set(0);
    sql.spark().sql(query).collect();
    return CALLS.get();
  }

  private static void check(String query, Route route) {
    MemoryPeaks.take();
    sql.check(query, route);
    assertThat(MemoryPeaks.take().batch()).isLessThan(1 << 20);
  }
}
