package dev.halley.ui;

import dev.halley.report.ApplicationReport;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;

/** The Halley tab, in a running application's UI or in the history server's. */
public final class HalleyTab extends SparkUITab {
  private final Supplier<ApplicationReport> report;

  private HalleyTab(SparkUI ui, Supplier<ApplicationReport> report) {
    super(ui, "halley");
    this.report = report;
  }

  /** How many queries the tab keeps: as many as the SQL tab does. */
  public static int retained(SparkConf conf) {
    return conf.getInt("spark.sql.ui.retainedExecutions", 1000);
  }

  public static void attachTo(SparkUI ui, Supplier<ApplicationReport> report) {
    HalleyTab tab = new HalleyTab(ui, report);
    tab.attachPage(new OverviewPage(tab));
    tab.attachPage(new QueryPage(tab));
    ui.attachTab(tab);
  }

  ApplicationReport report() {
    return report.get();
  }

  @Override
  public int displayOrder() {
    return Integer.MAX_VALUE;
  }
}
