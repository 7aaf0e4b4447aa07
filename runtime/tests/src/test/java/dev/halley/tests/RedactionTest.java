package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.halley.report.ReportEvent;
import dev.halley.testkit.Differential;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark hides, the event and the tab that shows it hide too. */
class RedactionTest {
  @ParameterizedTest
  @CsvSource({
    "spark.redaction.regex, pin, true",
    "spark.sql.redaction.options.regex, pin, true",
    "spark.sql.redaction.options.regex, pin, false",
    "spark.sql.redaction.string.regex, hunter., true"
  })
  void aWritersOptionStaysHiddenThoughThePatternIsGone(
      String setting, String pattern, boolean enabled, @TempDir Path folder) throws Exception {
    List<String> reports = new CopyOnWriteArrayList<>();
    CountDownLatch unset = new CountDownLatch(1);
    // On the queue of Halley's own listener, which so sees the query end only after the change.
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            if (event instanceof SparkListenerSQLExecutionStart) {
              Uninterruptibles.awaitUninterruptibly(unset);
            } else if (event instanceof ReportEvent report) {
              reports.add(report.report().plan().toJson());
            }
          }
        };
    try (Differential sql = Differential.open()) {
      SparkContext context = sql.set("spark.halley.enabled", enabled).spark().sparkContext();
      context.listenerBus().addToEventLogQueue(listener);
      try {
        sql.spark().sessionState().conf().setConfString(setting, pattern);
        sql.spark()
            .range(3)
            .write()
            .option("pin", "hunter2")
            .mode("overwrite")
            .json(folder.toString());
        sql.spark().sessionState().conf().unsetConf(setting);
      } finally {
        unset.countDown();
        // Twice, because the first wait may end before the report is posted.
        context.listenerBus().waitUntilEmpty();
        context.listenerBus().waitUntilEmpty();
        context.removeSparkListener(listener);
      }
    }
    assertThat(reports.toString()).contains("pin=****");
    assertThat(reports.toString()).doesNotContain("hunter");
  }
}
