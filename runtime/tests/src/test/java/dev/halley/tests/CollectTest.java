package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.junit.jupiter.api.Test;

/** The job that brings a native plan's rows to the driver. */
class CollectTest {
  @Test
  void itKeepsTheOrderOfPartitionsAndIsNamedAfterTheUsersCall() throws TimeoutException {
    try (Differential sql = Differential.open()) {
      sql.run("CREATE TABLE t USING parquet AS SELECT id FROM range(0, 50, 1, 2)");
      String query = "SELECT id * 2 FROM t WHERE id % 3 = 0 ORDER BY id DESC";
      sql.set("spark.sql.adaptive.enabled", false).check(query, Route.NATIVE);

      List<StageInfo> stages = new CopyOnWriteArrayList<>();
      SparkListener listener =
          new SparkListener() {
            @Override
            public void onStageSubmitted(SparkListenerStageSubmitted event) {
              stages.add(event.stageInfo());
            }
          };
      SparkContext context = sql.spark().sparkContext();
      context.addSparkListener(listener);
      try {
        assertThat(sql.spark().sql(query).collectAsList()).hasSize(17);
        context.listenerBus().waitUntilEmpty();
      } finally {
        context.removeSparkListener(listener);
      }
      StageInfo result = stages.get(stages.size() - 1);
      assertThat(result.numTasks()).isEqualTo(3);
      assertThat(result.name()).startsWith("collectAsList at CollectTest.java");
      assertThat(result.rddInfos().head().name()).isEqualTo("CollectableRdd");
    }
  }
}
