package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.apache.spark.sql.functions.expr;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.halley.engine.MemoryPeaks;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import dev.halley.testkit.SmallDisk;
import dev.halley.testkit.Written;
import java.nio.file.Path;
import java.util.concurrent.CyclicBarrier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.DataWritingCommandExec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files themselves, and what is left of them after a fault. The write fuzzer has the types. */
class WriteTest {
  private static final String MANY =
      "SELECT id, id % 7 k, md5(string(id)) s, timestamp_seconds(id % 50) t, rand(1) d FROM range(0, 60000, 1, 1)";

  private static final CyclicBarrier BOTH_CORES = new CyclicBarrier(2);

  private final Differential sql =
      Differential.open().set("spark.sql.legacy.allowHashOnMapType", true);
  @TempDir Path folder;
  private Written sparks;
  private Written halleys;

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4_raw"})
  void filesAreAboutAsSmallAsSparks(String codec) {
    twins(() -> sql.spark().sql(MANY).write().option("compression", codec));
    assertThat(halleys.facts()).isEqualTo(sparks.facts());
    assertThat(halleys.bytes()).isAtMost(sparks.bytes() / 10 * 11);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void requiredMembersAndFieldIdsAreSparks(boolean legacy) {
    sql.set("spark.sql.parquet.writeLegacyFormat", legacy);
    twins(
        () ->
            sql.spark()
                .range(0, 50, 1, 1)
                .select(
                    expr("id")
                        .as("id", new MetadataBuilder().putLong("parquet.field.id", 7).build()),
                    expr(
                        "if(id % 3 = 0, NULL, array(named_struct('x', array(id, 1), 'y', map(id, id)))) a"),
                    expr(
                        "if(id % 4 = 0, NULL, named_struct('array', slice(array(id, 2), 1, int(id % 3)))) b"),
                    expr("map(string(id), array(map(id, nullif(id, 4)))) c"))
                .write());
    assertThat(halleys.facts()).isEqualTo(sparks.facts());
  }

  @Test
  void noRowsStillLeaveTheSchema() {
    twins(() -> sql.spark().sql(MANY).where("id < 0").write());
    assertThat(halleys.facts()).isEqualTo(sparks.facts());
  }

  @Test
  void aReaderThatShiftsOtherWritersTimestampsLeavesOurs() {
    sql.set("spark.sql.parquet.int96TimestampConversion", true)
        .set("spark.sql.session.timeZone", "Asia/Tokyo");
    twins(() -> sql.spark().sql("SELECT timestamp_seconds(id) FROM range(0, 3, 1, 1)").write());
  }

  @Test
  void theMetricsAreSparks() {
    sql.run(
        "CREATE TABLE t USING parquet PARTITIONED BY (k) LOCATION '%s' AS SELECT 1L id, 1L k LIMIT 0"
            .formatted(folder));
    String insert = "INSERT OVERWRITE t SELECT id, id % 3 FROM range(0, 90, 1, 2)";
    SparkPlan plan =
        sql.write(insert, sql.answerOfSpark(insert))
            .assertAgrees()
            .assertRoute(Route.NATIVE)
            .plan();
    SparkPlan command = Plans.all(plan, DataWritingCommandExec.class).get(0);
    assertThat(command.longMetric("numOutputRows").value()).isEqualTo(90);
    assertThat(command.longMetric("numParts").value()).isEqualTo(3);
    assertThat(command.longMetric("numFiles").value()).isEqualTo(new Written(folder).byHalley());
    assertThat(command.longMetric("numOutputBytes").value()).isEqualTo(new Written(folder).bytes());
  }

  @Test
  void largeValuesAndManyOpenFilesKeepToTheLimit() throws Exception {
    sql.set("spark.halley.memory.limit", "16m")
        .set("spark.sql.maxConcurrentOutputFileWriters", 100);
    twins(
        () -> {
          MemoryPeaks.take();
          return sql.spark()
              .sql(
                  "SELECT id % 20 k, repeat(md5(string(id)), if(id % 1000 = 0, 30000, 100)) s FROM range(0, 8000, 1, 1)")
              .write()
              .option("compression", "none")
              .partitionBy("k");
        });
    assertThat(halleys.rowGroups()).isGreaterThan(halleys.files().size());
    assertThat(MemoryPeaks.take().counted()).isAtMost(16 << 20);
    Leaks.assertNone();
  }

  @Test
  void aWideTableIsSparksOnlyWhenItsPagesWouldNotFit() {
    String columns =
        IntStream.range(0, 150)
            .mapToObj(i -> "id + " + i + " c" + i)
            .collect(Collectors.joining(", "));
    String wide = "SELECT " + columns + " FROM range(0, 100, 1, 1)";
    twins(() -> sql.spark().sql(wide).write());
    sql.run("CREATE TABLE t USING parquet AS " + wide).set("spark.halley.memory.limit", "16m");
    sql.write("INSERT INTO t " + wide, sql.answerOfSpark("INSERT INTO t " + wide))
        .assertAgrees()
        .assertRoute(Route.spark("many columns"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 300_000})
  void aFullDiskLeavesNothing(int room) throws Exception {
    sql.set(SmallDisk.SETTING, SmallDisk.class.getName()).set("parquet.block.size", 50_000);
    SmallDisk.leave(room);
    Exception error =
        assertThrows(
            Exception.class,
            () ->
                sql.spark().sql(MANY).write().partitionBy("k").parquet("small://" + folder + "/t"));
    assertThat(Answer.Failure.of(error).condition()).isEqualTo("TASK_WRITE_FAILED");
    assertThat(Throwables.getRootCause(error)).hasMessageThat().isEqualTo(SmallDisk.FULL);
    assertThat(Throwables.getStackTraceAsString(error)).contains("dev.halley.exec.write");
    assertThat(new Written(folder).files()).isEmpty();
    awaitTasks();
    Leaks.assertNone();
  }

  @Test
  void aCancelledWriteLeavesNothing() throws Exception {
    UDF1<Long, Long> cancel =
        id -> {
          if (id == 50_000) {
            SparkSession.getDefaultSession().get().sparkContext().cancelAllJobs();
            while (!TaskContext.get().isInterrupted()) {
              Thread.onSpinWait();
            }
          }
          return id;
        };
    sql.spark().udf().register("cancel", cancel, DataTypes.LongType);
    Exception error =
        assertThrows(
            Exception.class,
            () ->
                sql.spark()
                    .sql(MANY)
                    .selectExpr("cancel(id) id", "s")
                    .write()
                    .parquet(folder + "/t"));
    assertThat(error).hasMessageThat().contains("cancelled");
    awaitTasks();
    assertThat(new Written(folder).files()).isEmpty();
    Leaks.assertNone();
  }

  /** A job fails before its tasks have ended. This one needs both cores at once. */
  private void awaitTasks() {
    sql.spark().range(0, 2, 1, 2).javaRDD().foreach(id -> BOTH_CORES.await());
  }

  private void twins(Supplier<DataFrameWriter<?>> write) {
    sparks = new Written(folder.resolve("spark"));
    halleys = new Written(folder.resolve("halley"));
    Engines.withoutHalley(sql.spark(), () -> save(write, sparks));
    save(write, halleys);
    assertThat(halleys.byHalley()).isEqualTo(sparks.files().size());
    assertThat(rows(halleys)).isEqualTo(rows(sparks));
    sql.check(
        "SELECT count(*), max(hash(*)) FROM parquet.`" + halleys.folder() + "`", Route.ACCELERATED);
  }

  private static Written save(Supplier<DataFrameWriter<?>> write, Written target) {
    write.get().parquet(target.folder().toString());
    return target;
  }

  private Answer rows(Written files) {
    return sql.answerOfSpark(
        "SELECT count(*), sum(hash(*, _metadata.row_index)) FROM parquet.`" + files.folder() + "`");
  }
}
