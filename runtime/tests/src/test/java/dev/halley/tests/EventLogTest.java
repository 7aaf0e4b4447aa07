package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.RankedCause;
import dev.halley.report.ReportEvent;
import dev.halley.testkit.LocalSpark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SimpleMode$;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One short application, with the extension named alone, and what it leaves behind. */
class EventLogTest {
  private static final List<SparkListenerEvent> HEARD = new CopyOnWriteArrayList<>();
  private static List<String> logged;
  private static String explained;
  private static Path log;

  @BeforeAll
  static void runApplication(@TempDir Path folder) throws Exception {
    LocalSpark.stopShared();
    SparkConf conf =
        LocalSpark.forTests()
            .remove("spark.plugins")
            .set("spark.sql.extensions", "dev.halley.HalleyExtensions")
            .set("spark.halley.dispatcher.enabled", "false")
            .set("spark.eventLog.enabled", "true")
            .set("spark.eventLog.rolling.enabled", "false")
            .set("spark.eventLog.compress", "false")
            .set("spark.eventLog.dir", folder.toUri().toString());
    SparkSession spark = LocalSpark.start(conf);
    try (LogLines lines = new LogLines()) {
      spark.sparkContext().addSparkListener(collector(HEARD));
      explained = spark.range(3).queryExecution().explainString(SimpleMode$.MODULE$);
      spark.sql("SELECT id + 1 FROM range(9)").collect();
      // Twice, because the first wait may end before the report is posted to another queue.
      spark.sparkContext().listenerBus().waitUntilEmpty();
      spark.sparkContext().listenerBus().waitUntilEmpty();
      spark
          .sql(
              "SELECT id % 3, max(timestamp_seconds(CAST(id AS DECIMAL(10, 2)))) FROM range(900) GROUP BY 1")
          .collect();
      logged = lines.lines();
    } finally {
      spark.stop();
    }
    try (Stream<Path> files = Files.list(folder)) {
      log = files.filter(file -> !file.toString().endsWith(".crc")).findFirst().orElseThrow();
    }
  }

  private static SparkListener collector(List<SparkListenerEvent> events) {
    return new SparkListener() {
      @Override
      public void onOtherEvent(SparkListenerEvent event) {
        events.add(event);
      }
    };
  }

  private static List<SparkListenerEvent> replay() throws IOException {
    List<SparkListenerEvent> events = new ArrayList<>();
    ReplayListenerBus bus = new ReplayListenerBus();
    bus.addListener(collector(events));
    try (InputStream input = Files.newInputStream(log)) {
      assertThat(bus.replay(input, "log", false, line -> true)).isTrue();
    }
    return events;
  }

  private static List<QueryReport> reports(List<SparkListenerEvent> events) {
    return events.stream()
        .filter(ReportEvent.class::isInstance)
        .map(event -> ((ReportEvent) event).report())
        .toList();
  }

  @Test
  void oneLineSaysThatHalleyIsOn() {
    assertThat(logged).containsExactly("Halley is on");
  }

  @Test
  void theExtensionAloneAnnotatesExplain() {
    assertThat(explained).contains("1 of 1 operator is native");
  }

  @Test
  void listenersHearWhatTheLogHoldsAndTheLogHasTheLastQuery() throws IOException {
    List<QueryReport> stored = reports(replay());
    assertThat(stored).hasSize(2);
    assertThat(reports(HEARD).get(0)).isEqualTo(stored.get(0));
  }

  @Test
  void aCauseIsChargedWithTheStageThatItKeepsOnSpark() throws IOException {
    List<QueryReport> stored = reports(replay());
    QueryReport query = stored.get(1);
    assertThat(query.stages()).hasSize(2);
    assertThat(query.stages().get(1).operators()).isNotEmpty();
    assertThat(query.stages().get(0).operators()).containsNoneIn(query.stages().get(1).operators());
    RankedCause cause = new ApplicationReport(stored, false).rootCauses().get(0);
    assertThat(cause.reasons().get(0).subject()).isEqualTo("timestamp_seconds");
    assertThat(cause.costs().stream().map(RankedCause.Cost::query)).containsExactly(query);
    QueryReport.Stage first = query.stages().get(0);
    assertThat(cause.taskMillis()).isEqualTo(first.taskMillis() - first.nativeMillis());
  }

  /** A history server finds an event's class through the thread's class loader. */
  @Test
  void aHistoryServerWithoutTheJarStillReadsTheLog() throws IOException {
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    Thread.currentThread()
        .setContextClassLoader(
            new ClassLoader(Utils.class.getClassLoader()) {
              @Override
              protected Class<?> loadClass(String name, boolean resolve)
                  throws ClassNotFoundException {
                if (name.startsWith("dev.halley.")) {
                  throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
              }
            });
    try {
      List<SparkListenerEvent> events = replay();
      assertThat(reports(events)).isEmpty();
      assertThat(events.stream().filter(SparkListenerSQLExecutionEnd.class::isInstance).count())
          .isEqualTo(2);
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }
}
