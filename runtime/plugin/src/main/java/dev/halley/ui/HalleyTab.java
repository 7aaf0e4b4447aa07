package dev.halley.ui;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;

/** The Halley tab of Spark's UI. It keeps as many queries as the SQL tab does. */
public final class HalleyTab extends SparkUITab {
  private final Deque<QueryReport> queries = new ArrayDeque<>();
  private final int retained;

  private HalleyTab(SparkUI ui) {
    super(ui, "halley");
    retained = ui.conf().getInt("spark.sql.ui.retainedExecutions", 1000);
  }

  public static HalleyTab attachTo(SparkUI ui) {
    HalleyTab tab = new HalleyTab(ui);
    tab.attachPage(new OverviewPage(tab));
    tab.attachPage(new QueryPage(tab));
    ui.attachTab(tab);
    return tab;
  }

  public synchronized void add(QueryReport query) {
    queries.addLast(query);
    if (queries.size() > retained) {
      queries.removeFirst();
    }
  }

  synchronized ApplicationReport report() {
    return new ApplicationReport(List.copyOf(queries));
  }

  @Override
  public int displayOrder() {
    return Integer.MAX_VALUE;
  }
}
