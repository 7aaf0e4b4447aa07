package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people rely on beside the rows: where an error arose, metrics, and calls of their code. */
class AroundResultsTest {
  private static final AtomicInteger CALLS = new AtomicInteger();

  private Differential sql;

  @BeforeEach
  void createTable() {
    sql =
        Differential.open()
            .run(
                "CREATE TABLE t USING parquet AS SELECT id, 'x' || id AS s, array(id) AS a FROM range(0, 500, 1, 1)");
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 + 7 / id",
        "7 % id",
        "id * 9223372036854775807",
        "CAST(s AS INT) + 1",
        "CAST(s AS DATE)",
        "CAST(id AS TINYINT)",
        "CAST(id AS DECIMAL(2, 0))",
        "a[int(id)]",
        "element_at(a, int(id))",
        "element_at(a, int(id) + 1)",
        "-(id - 9223372036854775807 - 1)",
        "CAST(id AS DECIMAL(38, 0)) * 1e37BD",
        "sum(CAST(id AS DECIMAL(38, 0)) + 9e37BD)"
      })
  void anErrorShowsItsPlaceInTheQuery(String expression) {
    Outcome outcome =
        sql.compare("SELECT " + expression + " FROM t", 0).assertAgrees().assertRoute(Route.NATIVE);
    assertThat(placesOf(outcome.actual())).isEqualTo(placesOf(outcome.expected()));
  }

  @Test
  void anErrorNamesTheCallThatMadeItsColumn() {
    Outcome outcome =
        sql.compare(session -> session.table("t").select(col("s").cast("int")), 0)
            .assertAgrees()
            .assertRoute(Route.NATIVE);
    assertThat(outcome.actual().toString()).contains("\"cast\" was called from");
  }

  @ParameterizedTest
  @ValueSource(strings = {"to_date", "to_timestamp", "unix_timestamp"})
  void anErrorAdvisesTheFunctionThatSparkDoes(String function) {
    Outcome outcome =
        sql.checkFails(
            "SELECT " + function + "(s, 'yyyy-MM-dd') FROM t",
            Route.NATIVE,
            "CANNOT_PARSE_TIMESTAMP");
    assertThat(errorOf(outcome.actual()).getMessageParameters().get("func"))
        .isEqualTo(errorOf(outcome.expected()).getMessageParameters().get("func"));
  }

  private static SparkThrowable errorOf(Answer answer) {
    return (SparkThrowable) ((Answer.Failure) answer).error();
  }

  private static List<String> placesOf(Answer answer) {
    QueryContext[] context = errorOf(answer).getQueryContext();
    return Arrays.stream(context).map(QueryContext::summary).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if(f(id) > 0, f(id), f(id) + 1)",
        "f(id), f(f(id)), f(f(id)) + 1",
        "sum(f(id)), max(f(id))",
        "f(id), format_number(f(id), 2)"
      })
  void aRepeatedFunctionIsCalledAsOftenAsOnSpark(String columns) {
    UDF1<Long, Long> counted =
        id -> {
          CALLS.incrementAndGet();
          return id;
        };
    sql.spark().udf().register("f", counted, DataTypes.LongType);
    CALLS.set(0);
    Supplier<Outcome> onHalley =
        sql.expect(session -> session.sql("SELECT " + columns + " FROM t"), 0);
    int onSpark = CALLS.getAndSet(0);
    onHalley.get().assertAgrees().assertSucceeded().assertRoute(Route.dispatched("f"));
    assertThat(CALLS.get()).isEqualTo(onSpark);
  }

  @Test
  void aTaskCountsWhatItReadOnce() throws TimeoutException {
    AtomicLong records = new AtomicLong();
    AtomicLong bytes = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            records.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
            bytes.addAndGet(task.taskMetrics().inputMetrics().bytesRead());
          }
        };
    SparkContext context = sql.spark().sparkContext();
    Supplier<Outcome> onHalley =
        sql.expect(session -> session.sql("SELECT max(s) FROM t WHERE id % 2 = 0"), 0);
    context.listenerBus().waitUntilEmpty();
    context.addSparkListener(listener);
    Outcome outcome = onHalley.get().assertAgrees().assertRoute(Route.NATIVE);
    context.listenerBus().waitUntilEmpty();
    context.removeSparkListener(listener);

    assertThat(records.get()).isEqualTo(500);
    assertThat(bytes.get()).isEqualTo(Scans.total(outcome, "bytesRead"));
  }

  @Test
  @SuppressWarnings("GuardedBy") // The method takes its own lock.
  void anObservationUnderALimitCountsSparksRows() {
    List<Dataset<?>> runs = new ArrayList<>();
    sql.check(
        session -> {
          runs.add(
              session
                  .table("t")
                  .observe("seen", count("*"))
                  .filter("id % 2 = 1")
                  .limit(3)
                  .agg(expr("sum(id)")));
          return runs.get(runs.size() - 1);
        },
        Route.spark("observed rows under a limit"));
    assertThat(runs.get(1).queryExecution().observedMetrics())
        .isEqualTo(runs.get(0).queryExecution().observedMetrics());
  }

  @Test
  void theFileNameCanBeAskedAboveAJoinThatIsPlannedAgain() {
    sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
        .set("spark.sql.adaptive.autoBroadcastJoinThreshold", "1m")
        .check(
            "SELECT input_file_name(), * FROM (SELECT id, collect_list(s) FROM t GROUP BY id) JOIN range(3) USING (id)",
            Route.spark("input_file_name"));
  }
}
