package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.window;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.PlanTags;
import dev.halley.serde.Reason;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A micro-batch gives Spark's rows, and leaves Spark's state, watermark and progress. */
@Timeout(180)
class StreamingTest {
  private static final String STATE = "state or watermark";

  @TempDir Path folder;

  private final Differential sql =
      Differential.open()
          .set("spark.halley.batchSize", 16)
          .set("spark.sql.shuffle.partitions", 2)
          .run(
              "CREATE TABLE names USING parquet AS SELECT id AS k, string(id) AS name FROM range(3)");

  /**
   * What one run of a stream did.
   *
   * @param plan that of its last batch
   */
  private record Run(List<String> rows, List<String> progress, SparkPlan plan) {
    List<String> nativeOperators() {
      return Plans.all(plan, HalleyExec.class).stream()
          .map(node -> node.sparkNode().getClass().getSimpleName())
          .toList();
    }

    String reasons() {
      return Plans.nodes(plan)
          .flatMap(node -> PlanTags.reasons(node).stream())
          .map(Reason::message)
          .toList()
          .toString();
    }
  }

  @BeforeEach
  void writeTwoFiles() {
    addFile(0);
    addFile(1);
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void aProjectionAndAStaticJoinRunNatively() {
    Run run =
        check(
            "append",
            rows ->
                rows.join(rows.sparkSession().table("names"), new String[] {"k"}, "left")
                    .selectExpr("id * 2", "upper(name)")
                    .observe("seen", expr("count(*)")));
    assertThat(run.nativeOperators())
        .containsAtLeast("FileSourceScanExec", "BroadcastHashJoinExec", "CollectMetricsExec");
    assertThat(run.reasons()).isEqualTo("[]");
  }

  @Test
  void theProgressCountsTheRowsThatAFilterOrAJoinDrops() {
    sql.set("spark.sql.constraintPropagation.enabled", false);
    Run joined = check("append", rows -> rows.join(rows.sparkSession().table("names"), "k"));
    assertThat(joined.reasons()).isEqualTo("[]");
    Run drawn = check("append", rows -> rows.filter("id + spark_partition_id() > 130"));
    assertThat(drawn.nativeOperators()).containsAtLeast("FileSourceScanExec", "FilterExec");
    assertThat(check("append", rows -> rows.filter("id > 130")).reasons()).contains("numInputRows");
  }

  @Test
  void sparksRowsAreConvertedOnlyWhereThatPays() {
    UnaryOperator<Dataset<Row>> join = rows -> rows.join(rows.sparkSession().table("names"), "k");
    assertThat(check("append", join).reasons()).contains("too little work between");
    assertThat(check("update", rows -> join.apply(rows).groupBy("name").count()).nativeOperators())
        .containsAtLeast("BroadcastHashJoinExec", "HashAggregateExec");
  }

  @Test
  void aSourceThatIsReadTwiceCountsTwice() {
    Run run = check("append", rows -> rows.union(rows.withColumn("id", expr("-id"))));
    assertThat(run.nativeOperators()).contains("UnionExec");
  }

  @Test
  void aLimitCountsSparksRows() {
    assertThat(check("append", rows -> rows.limit(120)).reasons()).contains("under a limit");
  }

  @Test
  void anAggregateKeepsSparksStateAndWatermark() {
    addFile(2);
    Run run =
        check(
            "append",
            rows ->
                rows.withWatermark("at", "5 seconds")
                    .groupBy(window(col("at"), "20 seconds"), col("k"))
                    .agg(expr("sum(id)"), expr("avg(id / 4)"), expr("sum(decimal(id) * 1.5)")));
    assertThat(run.nativeOperators()).containsAtLeast("HashAggregateExec", "ShuffleExchangeExec");
    assertThat(run.reasons()).contains(STATE);
  }

  @Test
  void theFirstOfSomeDuplicatesIsSparks() {
    assertThat(check("append", rows -> rows.dropDuplicates("k")).reasons()).contains(STATE);
  }

  @Test
  void eitherEngineResumesTheOthersCheckpoint() {
    UnaryOperator<Dataset<Row>> query =
        rows ->
            rows.groupBy(expr("struct(k, string(k % 2))"), expr("double(k % 2) * -0D"))
                .agg(expr("count(*)"), expr("avg(id)"), expr("max(string(id))"));
    onSpark("complete", query, "mixed");
    addFile(2);
    assertThat(run("complete", query, "mixed").nativeOperators()).contains("SortAggregateExec");
    addFile(3);
    List<String> last = onSpark("complete", query, "mixed").rows();
    assertThat(last).hasSize(7);
    assertThat(onSpark("complete", query, "alone").rows()).containsAtLeastElementsIn(last);
  }

  @Test
  void aFileSinkGetsSparksRows() {
    String out = folder.resolve("out").toString();
    Dataset<Row> rows = source().selectExpr("id + 1 AS n", "k");
    StreamingQuery query =
        finish(rows.writeStream().format("parquet").partitionBy("k").option("path", out), "files");
    assertThat(Plans.all(planOf(query), HalleyExec.class)).hasSize(2);
    assertThat(sql.spark().read().parquet(out).selectExpr("sum(n * k)", "count(*)").first())
        .isEqualTo(
            sql.spark().range(200).selectExpr("sum((id + 1) * (id % 7))", "count(*)").first());
  }

  @Test
  @Timeout(30)
  void aContinuousQueryGetsEachRowAsItComes() throws Exception {
    sql.set("spark.halley.rows.alwaysConvert", true).set("spark.halley.batchSize", 8192);
    StreamingQuery query =
        sql.spark()
            .readStream()
            .format("rate")
            .option("numPartitions", 1)
            .load()
            .selectExpr("value + 1")
            .writeStream()
            .format("memory")
            .queryName("endless")
            .trigger(Trigger.Continuous(100))
            .start();
    try {
      while (sql.spark().table("endless").isEmpty() && !query.awaitTermination(100)) {}
      assertThat(new Run(List.of(), List.of(), planOf(query)).reasons()).contains("continuous");
    } finally {
      query.stop();
    }
  }

  /** A hundred rows, in small row groups. Every ninth is too late for a watermark. */
  private void addFile(int number) {
    sql.spark()
        .range(number * 100L, number * 100L + 100, 1, 1)
        .selectExpr("id", "id % 7 AS k", "timestamp_seconds(if(id % 9 = 0, 1, id)) AS at")
        .write()
        .option("parquet.block.row.count.limit", 20)
        .mode("append")
        .parquet(folder.resolve("in").toString());
  }

  private Dataset<Row> source() {
    return sql.spark()
        .readStream()
        .schema("id LONG, k LONG, at TIMESTAMP")
        .option("maxFilesPerTrigger", 1)
        .parquet(folder.resolve("in").toString());
  }

  private Run check(String mode, UnaryOperator<Dataset<Row>> query) {
    Run expected = onSpark(mode, query, UUID.randomUUID().toString());
    Run actual = run(mode, query, UUID.randomUUID().toString());
    assertThat(expected.nativeOperators()).isEmpty();
    assertThat(expected.rows()).isNotEmpty();
    assertThat(actual.rows()).containsExactlyElementsIn(expected.rows());
    assertThat(actual.progress()).isEqualTo(expected.progress());
    return actual;
  }

  private Run onSpark(String mode, UnaryOperator<Dataset<Row>> query, String checkpoint) {
    return Engines.withoutHalley(sql.spark(), () -> run(mode, query, checkpoint));
  }

  private Run run(String mode, UnaryOperator<Dataset<Row>> query, String checkpoint) {
    List<String> rows = new CopyOnWriteArrayList<>();
    VoidFunction2<Dataset<Row>, Long> sink =
        (batch, id) -> batch.collectAsList().forEach(row -> rows.add(id + " " + row));
    StreamingQuery stream =
        finish(query.apply(source()).writeStream().outputMode(mode).foreachBatch(sink), checkpoint);
    List<String> progress =
        Arrays.stream(stream.recentProgress()).map(StreamingTest::withoutTimings).toList();
    return new Run(rows, progress, planOf(stream));
  }

  private StreamingQuery finish(DataStreamWriter<Row> writer, String checkpoint) {
    try {
      StreamingQuery query =
          writer
              .option("checkpointLocation", folder.resolve(checkpoint).toString())
              .trigger(Trigger.AvailableNow())
              .start();
      query.awaitTermination();
      return query;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static String withoutTimings(StreamingQueryProgress batch) {
    List<Object> facts =
        new ArrayList<>(List.of(batch.numInputRows(), batch.eventTime(), batch.observedMetrics()));
    for (var state : batch.stateOperators()) {
      facts.add(
          List.of(
              state.numRowsTotal(),
              state.numRowsUpdated(),
              state.numRowsRemoved(),
              state.numRowsDroppedByWatermark()));
    }
    return facts.toString();
  }

  /** By reflection, because Spark's versions keep these classes in different packages. */
  private static SparkPlan planOf(StreamingQuery query) {
    try {
      Object stream = query.getClass().getMethod("streamingQuery").invoke(query);
      Object last = stream.getClass().getMethod("lastExecution").invoke(stream);
      return ((QueryExecution) last).executedPlan();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
