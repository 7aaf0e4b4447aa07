package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.HalleyExtensions;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SortExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The settings that are fixed when Spark starts. */
class OwnContextTest {
  private static final String SECRET = "plain text";

  @Test
  void theExtensionWorksAloneWithEncryptionAndAnOffHeapPool(@TempDir Path local)
      throws IOException {
    LocalSpark.stopShared();
    SparkSession spark =
        LocalSpark.start(
            LocalSpark.forTests()
                .remove("spark.plugins")
                .set("spark.sql.extensions", HalleyExtensions.class.getName())
                .set("spark.local.dir", local.toString())
                .set("spark.io.encryption.enabled", "true")
                .set("spark.shuffle.compress", "false")
                // Or a garbage collection could delete the shuffle files before they are read.
                .set("spark.cleaner.referenceTracking", "false")
                .set("spark.memory.offHeap.enabled", "true")
                .set("spark.memory.offHeap.size", "8m")
                .set("spark.buffer.pageSize", "256k"));
    try (Differential sql = Differential.open(spark)) {
      sql.run(
          "CREATE TABLE t USING parquet AS SELECT id, concat(repeat('"
              + SECRET
              + "', 6), id) AS s FROM range(100000)");
      sql.check(
          "SELECT count(*), max(a.s) FROM t a JOIN t b USING (id) WHERE b.id < 50", Route.NATIVE);
      Outcome spilled =
          sql.check("SELECT sum(id) FROM (SELECT * FROM t ORDER BY s OFFSET 5)", Route.NATIVE);
      assertThat(
              Plans.halley(spilled.plan(), SortExec.class).stream()
                  .mapToLong(sort -> sort.longMetric("spillSize").value())
                  .sum())
          .isGreaterThan(0);
      assertThat(SparkEnv.get().memoryManager().offHeapExecutionMemoryUsed()).isEqualTo(0);

      List<Path> shuffled =
          filesIn(local).stream().filter(file -> file.toString().endsWith(".data")).toList();
      assertThat(shuffled).isNotEmpty();
      for (Path file : shuffled) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(SECRET)).isFalse();
      }
    } finally {
      spark.stop();
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
