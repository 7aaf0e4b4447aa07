package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.Scala;
import dev.halley.report.Report;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.tests.FaultQuery.Step;
import dev.halley.version.SparkVersion;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.storage.DiskBlockManager;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks that arrive in another order, in part, or at a driver with little room. */
class ShuffleFaultsTest {
  private static SparkSession spark;
  private static volatile int lost;
  private Differential sql;

  @BeforeAll
  static void start() {
    LocalSpark.stopShared();
    spark =
        LocalSpark.start(
            LocalSpark.forTests()
                .set("spark.shuffle.manager", Arrivals.class.getName())
                .set("spark.shuffle.detectCorrupt", "false")
                .set("spark.cleaner.referenceTracking", "false")
                .set("spark.driver.maxResultSize", "8m"));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @BeforeEach
  void createTables() {
    sql =
        Differential.open(spark)
            .run(FaultQuery.TABLES)
            .set("spark.sql.autoBroadcastJoinThreshold", -1)
            .set("spark.sql.adaptive.coalescePartitions.enabled", false);
  }

  @AfterEach
  void close() {
    Arrivals.set(spark.sparkContext(), null);
    sql.close();
  }

  @ParameterizedTest
  @CsvSource({
    "INNER_JOIN, SUM",
    "FULL_JOIN, SUM",
    "SEMI_JOIN, RANK",
    "HASH, LIST",
    "RANGE, RIGHT_JOIN"
  })
  void aStageRepeatsInWhateverOrderItsBlocksArrive(Step first, Step second) {
    sql.set("spark.sql.codegen.aggregate.map.twolevel.enabled", false);
    assertRepeats(
        sql.expect(FaultQuery.of(first, second, Step.RANDOM_KEY)::on, 0), Route.dispatched("rand"));
  }

  @Test
  void roundRobinTellsTheZerosApart() {
    FaultQuery zeros = FaultQuery.of(Step.HASH, Step.RANK, Step.ZEROS);
    assertRepeats(
        sql.expect(session -> zeros.on(session).selectExpr("*", "spark_partition_id()"), 0),
        Route.dispatched("spark_partition_id"));
  }

  /** Among this many rows a dozen pairs have one hash, and the repeated rows span batches. */
  @ParameterizedTest
  @ValueSource(ints = {3, 8192})
  void roundRobinOrdersRowsOfOneHashByTheirBytes(int batchSize) {
    sql.set("spark.halley.batchSize", batchSize)
        .check(
            "SELECT sum(hash(*)) FROM (SELECT *, spark_partition_id() FROM (SELECT /*+ REPARTITION(7) */ greatest(id, 20000), xxhash64(greatest(id, 20000)) FROM range(0, 350000, 1, 1)))",
            Route.dispatched("spark_partition_id"));
  }

  /** Spark aborts a job whose last stage has begun, rather than run an indeterminate one again. */
  @Test
  void roundRobinOfNoColumnsIsDeterminate() {
    Outcome outcome = sql.check(FaultQuery.of(Step.SUM, Step.NO_COLUMNS)::on, Route.NATIVE);
    assertThat(outcome.query().queryExecution().toRdd().outputDeterministicLevel())
        .isEqualTo(DeterministicLevel.UNORDERED());
  }

  /**
   * A checksum covers the rows of a map output, so a key may not leave twice in one attempt only.
   */
  @Test
  void underChecksumsAPartialAggregateGivesEachKeyOnce() {
    assumeTrue(SparkVersion.V4_1.isReached());
    Outcome outcome =
        sql.set("spark.sql.shuffle.orderIndependentChecksum.enabled", true)
            .set("spark.halley.memory.limit", "1m")
            .check(
                "SELECT max(n) FROM (SELECT count(*) AS n FROM range(0, 180000, 1, 2) GROUP BY string(id % 45000))",
                Route.NATIVE);
    assertThat(
            Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class)
                .get(1)
                .longMetric("shuffleRecordsWritten")
                .value())
        .isEqualTo(90000);
  }

  /** Spark rolls a job back, or aborts it, when a retried task reports another checksum. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ REPARTITION(5, v) */ * FROM mixed",
        "SELECT /*+ REPARTITION(5) */ * FROM mixed",
        "SELECT v, count(*), sum(k), sort_array(collect_set(s)) FROM mixed GROUP BY v",
        "SELECT v, percentile(k, 0.5), approx_count_distinct(s) FROM mixed GROUP BY v"
      })
  void aRetryKeepsItsChecksumInWhateverOrderItsRowsCome(String query) {
    assumeTrue(SparkVersion.V4_1.isReached());
    sql.set("spark.sql.shuffle.orderIndependentChecksum.enabled", true)
        .set("spark.sql.adaptive.enabled", false)
        .run(
            "CREATE TEMP VIEW mixed AS SELECT /*+ REPARTITION(2, k) */ * FROM (SELECT id % 50 AS k, nullif(id % 7, 3) AS v, string(id % 11) AS s, array(id) AS a FROM range(0, 3000, 1, 4))");
    Arrivals.set(spark.sparkContext(), Arrivals.FORWARD);
    List<Long> first = checksums(sql.check(query, Route.NATIVE));
    Arrivals.set(spark.sparkContext(), Arrivals.BACKWARD);
    sql.set("spark.halley.batchSize", 100);
    assertThat(checksums(sql.check(query, Route.NATIVE))).isEqualTo(first);
    assertThat(first).containsNoDuplicates();
  }

  /** One reader has taken rows that the retry does not give again, so both must start over. */
  @Test
  void aRetryWithOtherRowsRunsItsReadersAgain() {
    assumeTrue(SparkVersion.V4_1.isReached());
    sql.set("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", true)
        .set("spark.sql.adaptive.enabled", false);
    SparkSession session = sql.spark();
    // Spark takes both functions for deterministic, so only a checksum can show the change.
    session
        .udf()
        .register(
            "by_attempt",
            (Long id) -> (id + TaskContext.get().stageAttemptNumber()) % 2,
            DataTypes.LongType);
    session.udf().register("losing_input", (Long id) -> loseInputOnce(id), DataTypes.LongType);
    Dataset<Row> query =
        session.sql(
            "SELECT count(*), count(DISTINCT id) FROM (SELECT losing_input(id) AS id FROM (SELECT /*+ REPARTITION(3, side) */ * FROM (SELECT id, by_attempt(id) + id % 3 AS side FROM range(0, 600, 1, 1))))");
    lost =
        Plans.all(query.queryExecution().executedPlan(), HalleyShuffleExchangeExec.class).stream()
            .reduce((outer, inner) -> inner)
            .orElseThrow()
            .shuffleId();
    assertThat(query.collectAsList()).containsExactly(RowFactory.create(600L, 600L));
    Report.of(query).assertNative();
    assertThat(call(tracker().shuffleStatuses().apply(lost), "checksumMismatchIndices").toString())
        .endsWith("Set(0)");
  }

  /** The last reader starts when another has ended, and finds that its input is gone. */
  private static Long loseInputOnce(Long id) {
    TaskContext task = TaskContext.get();
    if (task.partitionId() == 2 && task.stageAttemptNumber() == 0) {
      throw Scala.rethrow(
          new FetchFailedException(
              SparkEnv.get().blockManager().blockManagerId(), lost, 0, 0, 2, "lost", null));
    }
    return id;
  }

  /** Those of the tasks of the query's last shuffle. Spark 4.0's classes have no such method. */
  private static List<Long> checksums(Outcome outcome) {
    int shuffle = Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class).get(0).shuffleId();
    return Stream.of(tracker().shuffleStatuses().apply(shuffle).mapStatuses())
        .map(status -> (Long) call(status, "checksumValue"))
        .toList();
  }

  private static Object call(Object target, String method) {
    try {
      return target.getClass().getMethod(method).invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method, e);
    }
  }

  private static MapOutputTrackerMaster tracker() {
    return (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
  }

  private void assertRepeats(Supplier<Outcome> onHalley, Route route) {
    for (String order : List.of(Arrivals.FORWARD, Arrivals.BACKWARD)) {
      Arrivals.set(spark.sparkContext(), order);
      onHalley.get().assertAgrees().assertSucceeded().assertRoute(route);
    }
  }

  /** A cut just where a partition starts leaves streams that look whole. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 100, -1, -21, -30})
  void aTruncatedFileIsAnError(int pastTheLastPartitionsStart) throws IOException {
    Outcome first =
        sql.set("spark.sql.adaptive.enabled", false)
            .check(session -> session.table("lefts").repartition(2, col("k")), Route.NATIVE);
    String prefix =
        "shuffle_"
            + Plans.all(first.plan(), HalleyShuffleExchangeExec.class).get(0).shuffleId()
            + "_";
    DiskBlockManager disk = SparkEnv.get().blockManager().diskBlockManager();
    File data =
        Scala.list(disk.getAllFiles()).stream()
            .filter(file -> file.getName().matches(prefix + ".*data"))
            .findAny()
            .orElseThrow();
    ByteBuffer index =
        ByteBuffer.wrap(
            Files.readAllBytes(disk.getFile(data.getName().replace(".data", ".index")).toPath()));
    try (RandomAccessFile file = new RandomAccessFile(data, "rw")) {
      file.setLength(index.getLong(Long.BYTES) + pastTheLastPartitionsStart);
    }

    // The same plan runs again, over the map output that it has.
    Answer again = Answer.of(first.query());

    if (!SparkVersion.V4_1.isReached() && again instanceof Answer.Rows rows) {
      // Spark 4.0 takes some cuts for a failed fetch, and writes the file again.
      assertThat(rows.rows()).containsExactlyElementsIn(((Answer.Rows) first.expected()).rows());
    } else {
      assertThat(again).isInstanceOf(Answer.Failure.class);
      assertThat(again.toString()).containsMatch("cut short|ended prematurely");
    }
  }

  @Test
  void aBroadcastReachesTheDriverCompressed() {
    sql.run(
            "CREATE TABLE notes USING parquet AS SELECT id AS k, repeat('note ', 400) AS note FROM range(10000)")
        .check(
            "SELECT /*+ BROADCAST(notes) */ count(*), max(note) FROM lefts JOIN notes USING (k)",
            Route.NATIVE);
  }
}
