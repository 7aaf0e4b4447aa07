package dev.halley.tests;

import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Route;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way in which Halley moves data, under the settings that change how Spark carries it. */
class SparkSettingsTest {
  static Stream<Map<String, String>> settings() {
    return Stream.of(
        Map.of(
            "spark.serializer", KryoSerializer.class.getName(),
            "spark.sql.adaptive.enabled", "false",
            "spark.task.maxDirectResultSize", "100"),
        Map.of(
            "spark.serializer", KryoSerializer.class.getName(),
            "spark.kryo.registrationRequired", "true",
            "spark.sql.execution.usePartitionEvaluator", "true"),
        Map.of(
            "spark.io.compression.codec", "zstd",
            "spark.shuffle.sort.bypassMergeThreshold", "0",
            "spark.sql.exchange.reuse", "false",
            "spark.sql.codegen.wholeStage", "false"));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void answersAndRoutesStayTheSame(Map<String, String> settings) {
    LocalSpark.stopShared();
    SparkConf conf = LocalSpark.forTests();
    settings.forEach(conf::set);
    SparkSession spark = LocalSpark.start(conf);
    try (Differential sql = Differential.open(spark)) {
      sql.run("CREATE TABLE t USING parquet AS SELECT id, md5(string(id)) AS s FROM range(20000)");
      String join = "SELECT /*+ BROADCAST(b) */ max(b.s) FROM t a JOIN t b USING (id)";
      // The first broadcast travels in its stage, and the second is too large for that.
      sql.check(join + " WHERE b.id < 10", Route.NATIVE);
      sql.check(join, Route.NATIVE);
      sql.check("SELECT id, s FROM t WHERE id % 100 = 0 ORDER BY s", Route.NATIVE);
      sql.check("SELECT id FROM t WHERE s = (SELECT max(s) FROM t) LIMIT 1", Route.NATIVE);
      sql.check("SELECT max(format_number(id, 1)) FROM t", Route.dispatched("format_number"));
    } finally {
      spark.stop();
    }
  }
}
