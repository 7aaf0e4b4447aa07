package dev.halley.ui;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halley.engine.Lazy;
import dev.halley.exec.Scala;
import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.ReportEvent;
import dev.halley.version.SparkVersion;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.status.AppHistoryServerPlugin;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.status.KVUtils;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.kvstore.KVIndex;
import org.apache.spark.util.kvstore.KVStore;
import scala.collection.immutable.Seq;

/** Gives the history server the tab. Spark finds it on the server's class path. */
public final class HistoryPlugin implements AppHistoryServerPlugin {
  /**
   * A report in the server's store, which may be on disk and outlive the replay of the log.
   *
   * @param number its place among the log's reports
   */
  public record Stored(@JsonProperty long number, @JsonProperty String json) {
    @KVIndex
    public long key() {
      return number;
    }
  }

  @Override
  public Seq<SparkListener> createListeners(SparkConf conf, ElementTrackingStore store) {
    int retained = HalleyTab.retained(conf);
    SparkListener listener =
        new SparkListener() {
          private long count;

          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            if (event instanceof ReportEvent report) {
              store.write(new Stored(count++, report.toJson()));
              if (count > retained) {
                store.delete(Stored.class, count - retained - 1);
              }
            }
          }
        };
    return Scala.seq(List.of(listener));
  }

  @Override
  public void setupUI(SparkUI ui) {
    KVStore store = ui.store().store();
    try {
      if (SparkVersion.problem().isEmpty() && store.count(Stored.class) > 0) {
        HalleyTab.attachTo(ui, new Lazy<>(() -> read(store))::get);
      }
    } catch (Exception e) {
      throw Scala.rethrow(e);
    }
  }

  private static ApplicationReport read(KVStore store) {
    try {
      return new ApplicationReport(
          Scala.list(KVUtils.viewToSeq(store.view(Stored.class))).stream()
              .map(stored -> QueryReport.fromJson(stored.json))
              .toList(),
          false);
    } catch (Exception e) {
      throw Scala.rethrow(e);
    }
  }
}
