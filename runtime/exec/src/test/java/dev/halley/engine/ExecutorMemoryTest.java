package dev.halley.engine;

import static com.google.common.truth.Truth.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class ExecutorMemoryTest {
  private final SparkConf conf = new SparkConf(false).setMaster("yarn");

  @Test
  void theDefaultIsHalfOfTheContainersOverhead() {
    assertThat(ExecutorMemory.defaultLimit(conf)).isEqualTo(192L << 20);
    assertThat(ExecutorMemory.defaultLimit(conf.set("spark.executor.memory", "20g")))
        .isEqualTo(1L << 30);
    assertThat(ExecutorMemory.defaultLimit(conf.set("spark.executor.memoryOverhead", "6144")))
        .isEqualTo(3L << 30);
  }

  @Test
  void anOffHeapPoolIsUsedWhole() {
    conf.set("spark.memory.offHeap.enabled", "true").set("spark.memory.offHeap.size", "2g");
    assertThat(ExecutorMemory.defaultLimit(conf)).isEqualTo(2L << 30);
  }

  @Test
  void theAdviceKeepsTheContainersSize() {
    SparkConf conf =
        new SparkConf(false).set("spark.master", "yarn").set("spark.executor.memory", "2g");
    assertThat(ExecutorMemory.advice(conf).orElseThrow())
        .endsWith(
            "spark.executor.memory=1024m spark.executor.memoryOverhead=1408m spark.halley.memory.limit=1216m");
    assertThat(ExecutorMemory.advice(conf.set("spark.master", "local[2]"))).isEmpty();
  }
}
