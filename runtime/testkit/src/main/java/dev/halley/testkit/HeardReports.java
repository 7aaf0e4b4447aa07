package dev.halley.testkit;

import dev.halley.exec.Scala;
import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.ReportEvent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSession;

/** Collects the reports of the queries that end while some work runs. */
public final class HeardReports extends SparkListener {
  private final List<QueryReport> reports = new CopyOnWriteArrayList<>();

  private HeardReports() {}

  public static ApplicationReport of(SparkSession spark, String... statements) {
    return during(
        spark.sparkContext(), () -> List.of(statements).forEach(each -> spark.sql(each).collect()));
  }

  public static ApplicationReport during(SparkContext context, Runnable work) {
    HeardReports heard = new HeardReports();
    listen(context, heard, work);
    return new ApplicationReport(heard.reports, false);
  }

  /** Has a listener hear all of the work's events, and no earlier one. */
  public static void listen(SparkContext context, SparkListener listener, Runnable work) {
    drain(context);
    context.addSparkListener(listener);
    try {
      work.run();
      drain(context);
    } finally {
      context.removeSparkListener(listener);
    }
  }

  private static void drain(SparkContext context) {
    try {
      // Twice, because the first wait may end before a report is posted to another queue.
      context.listenerBus().waitUntilEmpty();
      context.listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw Scala.rethrow(e);
    }
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof ReportEvent report) {
      reports.add(report.report());
    }
  }
}
