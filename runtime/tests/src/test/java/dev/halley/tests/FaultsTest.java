package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.halley.exec.Scala;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each fault ends in Spark's answer or a clear error, and leaves no memory or file behind. */
@EnabledOnOs(OS.LINUX)
class FaultsTest {
  private static final String SORT = "SELECT sum(id) FROM (SELECT * FROM t ORDER BY text OFFSET 7)";
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final CountDownLatch STARTED = new CountDownLatch(2);
  private static final CountDownLatch ENDED = new CountDownLatch(2);

  private static final CyclicBarrier BOTH_SLOTS = new CyclicBarrier(2);

  private static SparkSession spark;
  private Differential sql;

  @BeforeAll
  static void startWithRetries() {
    LocalSpark.stopShared();
    spark = LocalSpark.start(LocalSpark.forTests().set("spark.master", "local[2, 2]"));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @BeforeEach
  void createTable() {
    sql = Differential.open(spark);
    sql.run(
        "CREATE TABLE t USING parquet AS SELECT id, sha2(string(id), 512) AS text FROM range(0, 20000, 1, 2)");
  }

  @AfterEach
  void nothingIsLeft() throws IOException {
    // A failed job returns before its other tasks have ended. This one waits for both slots.
    JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(List.of(0, 1), 2)
        .foreach(unused -> BOTH_SLOTS.await());
    Leaks.assertNone();
    sql.close();
  }

  @Test
  void everyTaskOfEveryStageFailsOnceHalfwayAndIsRetried() {
    CALLS.set(0);
    register(
        "flaky",
        id -> {
          if (TaskContext.get().attemptNumber() == 0 && id % 10000 == 7000) {
            CALLS.incrementAndGet();
            throw new IOException("try again");
          }
          return id;
        });
    sql.set("spark.halley.batchSize", 500).set("spark.halley.memory.limit", "1m");
    Supplier<Outcome> run =
        sql.expect(
            session ->
                session
                    .sql("SELECT /*+ REPARTITION(2) */ flaky(id) AS id, text FROM t")
                    .sortWithinPartitions("text")
                    .selectExpr("flaky(id)", "text"),
            0);
    int onSpark = CALLS.getAndSet(0);
    run.get().assertAgrees().assertSucceeded().assertRoute(Route.dispatched("flaky"));
    assertThat(onSpark).isAtLeast(3);
    assertThat(CALLS.get()).isAtLeast(3);
  }

  @Test
  void aDamagedShuffleFileIsFetchedAgainOrIsAnError() throws IOException {
    sql.set("spark.sql.adaptive.enabled", false);
    Outcome first = sql.check("SELECT text, count(*) FROM t GROUP BY text", Route.NATIVE);
    int damaged = 0;
    for (File file : Scala.list(SparkEnv.get().blockManager().diskBlockManager().getAllFiles())) {
      if (file.getName().endsWith(".data") && file.length() > 100_000) {
        byte[] bytes = Files.readAllBytes(file.toPath());
        bytes[bytes.length / 2] ^= 1;
        Files.write(file.toPath(), bytes);
        damaged++;
      }
    }
    assertThat(damaged).isGreaterThan(0);
    // The same plan runs again, over the map output that it has.
    Answer again = Answer.of(first.query());
    if (again instanceof Answer.Rows rows) {
      assertThat(rows.rows()).containsExactlyElementsIn(((Answer.Rows) first.expected()).rows());
    } else {
      assertThat(again.toString()).contains("corrupt");
    }
  }

  @Test
  void aFullSpillDiskIsNamed() throws Exception {
    sql.set("spark.halley.memory.limit", "1m");
    String sort = "SELECT * FROM t SORT BY text";
    sql.check(sort, Route.NATIVE);
    limitFileSize("20000");
    Answer answer;
    try {
      answer = Answer.of(sql.spark().sql(sort));
    } finally {
      limitFileSize("unlimited");
    }
    assertThat(answer).isInstanceOf(Answer.Failure.class);
    assertThat(answer.toString()).containsMatch("spill.*blockmgr-.*File too large");
  }

  @Test
  void aMemoryLimitOfOneByteStillGivesSparksAnswers() {
    sql.set("spark.halley.memory.limit", 1).set("spark.sql.autoBroadcastJoinThreshold", -1);
    sql.check(SORT, Route.NATIVE);
    sql.check("SELECT count(DISTINCT text), max(id) FROM t WHERE id < 3000", Route.NATIVE);
    sql.check("SELECT a.id, b.id FROM t a JOIN t b USING (text) WHERE a.id < 3000", Route.NATIVE);
    sql.check("SELECT id, rank() OVER (PARTITION BY id % 2 ORDER BY text) FROM t", Route.NATIVE);
  }

  @Test
  void cancellingStopsAJoinThatYieldsNothing() throws Exception {
    register(
        "watched",
        id -> {
          if (id % 1_000_000 == 0) {
            TaskContext.get()
                .addTaskCompletionListener((TaskCompletionListener) task -> ENDED.countDown());
            STARTED.countDown();
          }
          return id;
        });
    // The first batch of each task alone would take minutes.
    String join =
        "SELECT /*+ BROADCAST(b) */ a.n FROM (SELECT watched(id) AS n FROM range(0, 2000000, 1, 2)) a"
            + " JOIN range(3000000) b ON a.n + b.id < 0";
    var running = CompletableFuture.runAsync(() -> sql.spark().sql(join).collect());
    assertThat(STARTED.await(2, TimeUnit.MINUTES)).isTrue();
    spark.sparkContext().cancelAllJobs();
    assertThat(Throwables.getRootCause(assertThrows(ExecutionException.class, running::get)))
        .hasMessageThat()
        .contains("cancel");
    assertThat(ENDED.await(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void concurrentQueriesKeepTheirOwnAnswers() throws Exception {
    sql.set("spark.halley.memory.limit", "2m");
    List<Callable<Boolean>> queries = new ArrayList<>();
    for (int i = 2; i < 10; i++) {
      String query =
          "SELECT a.id %% %d, count(DISTINCT a.text), sum(b.id) FROM t a JOIN t b ON a.id = b.id * %<d GROUP BY 1 ORDER BY 1"
              .formatted(i);
      Answer expected = sql.check(query, Route.NATIVE).expected();
      queries.add(() -> Answer.of(sql.spark().sql(query)).equals(expected));
    }
    ExecutorService threads = Executors.newFixedThreadPool(queries.size());
    try {
      for (Future<Boolean> agrees : threads.invokeAll(queries)) {
        assertThat(agrees.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
  }

  private void register(String name, UDF1<Long, Long> function) {
    sql.spark().udf().register(name, function, DataTypes.LongType);
  }

  /** Writes past the limit fail as they do on a full disk. */
  private static void limitFileSize(String bytes) throws IOException, InterruptedException {
    String process = String.valueOf(ProcessHandle.current().pid());
    assertThat(
            new ProcessBuilder("prlimit", "--pid", process, "--fsize=" + bytes + ":")
                .start()
                .waitFor())
        .isEqualTo(0);
  }
}
