package dev.halley.tests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import scala.Product2;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's shuffle, with the order in which a task gets the map outputs in the test's hands. */
public final class Arrivals extends SortShuffleManager {
  private static final String PROPERTY = "halley.test.arrivals";
  static final String FORWARD = "forward";
  static final String BACKWARD = "backward";

  public Arrivals(SparkConf conf) {
    super(conf);
  }

  /**
   * Sets the order for this thread's jobs: one of the constants, null for Spark's own, or a seed
   * from which each attempt of a task draws another.
   */
  static void set(SparkContext context, Object order) {
    context.setLocalProperty(PROPERTY, order == null ? null : order.toString());
  }

  @Override
  public <K, C> ShuffleReader<K, C> getReader(
      ShuffleHandle handle,
      int firstMap,
      int mapEnd,
      int firstPartition,
      int partitionEnd,
      TaskContext task,
      ShuffleReadMetricsReporter metrics) {
    String order = task.getLocalProperty(PROPERTY);
    if (order == null) {
      return super.getReader(handle, firstMap, mapEnd, firstPartition, partitionEnd, task, metrics);
    }
    Set<Integer> found = new TreeSet<>();
    SparkEnv.get()
        .mapOutputTracker()
        .getMapSizesByExecutorId(handle.shuffleId(), firstMap, mapEnd, firstPartition, partitionEnd)
        .foreach(
            executor -> {
              executor._2().foreach(block -> found.add((Integer) block._3()));
              return null;
            });
    List<Integer> maps = new ArrayList<>(found);
    if (order.equals(BACKWARD)) {
      Collections.reverse(maps);
    } else if (!order.equals(FORWARD)) {
      long attempt = 31L * task.stageAttemptNumber() + task.attemptNumber();
      Collections.shuffle(
          maps,
          new Random(new Random(Long.parseLong(order) + attempt).nextLong() + firstPartition));
    }
    return () ->
        CollectionConverters.asScala(maps.iterator())
            .<Product2<K, C>>flatMap(
                map ->
                    super.<K, C>getReader(
                            handle, map, map + 1, firstPartition, partitionEnd, task, metrics)
                        .read());
  }
}
