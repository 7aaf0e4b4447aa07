package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyRowToArrowExec;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.nio.file.Path;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's second Parquet scan, and its scans of other formats that give batches. */
class BatchScanTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsAsTheFirstDoes(boolean vectorized, @TempDir Path folder) {
    try (Differential sql = Differential.open()) {
      sql.set("spark.sql.parquet.enableVectorizedReader", vectorized)
          .set("spark.sql.files.maxPartitionBytes", "1k")
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
          .set("spark.sql.files.maxRecordsPerFile", 100)
          .run(
              """
              CREATE TABLE stored USING parquet PARTITIONED BY (p, q) LOCATION '%s' AS
              SELECT id, named_struct('a', id %% 7, 'b', string(id)) s, date_add(DATE'1500-01-01', int(id)) old,
                id %% 2 p, nullif(id %% 3, 0) q FROM range(0, 1200, 1, 1)"""
                  .formatted(folder))
          .set("spark.sql.sources.useV1SourceList", "");
      sql.spark().read().parquet(folder.toString()).createOrReplaceTempView("t");

      Outcome pruned =
          sql.check(
              "SELECT q, s.b FROM t WHERE id BETWEEN 700 AND 730 AND p = 1 AND s.a > 2",
              Route.NATIVE);
      assertThat(pruned.plan().toString()).contains("HalleyBatchScan");
      assertThat(Scans.total(pruned, "rowGroupsPruned")).isEqualTo(3);
      assertThat(Scans.handedOver(pruned)).isEqualTo(0);
      assertThat(Scans.handedOver(sql.check("SELECT * FROM t", Route.NATIVE))).isGreaterThan(0);
      sql.check("SELECT count(*) FROM t WHERE q IS NULL", Route.NATIVE);
      sql.check("SELECT id FROM t WHERE p = 9", Route.NATIVE);
      sql.check(
          "SELECT id, input_file_name(), input_file_block_start() FROM t",
          Route.spark("which file is open"));
      sql.set("spark.sql.parquet.aggregatePushdown", true)
          .check("SELECT max(id) FROM t", Route.spark("footers"));
    }
  }

  @Test
  void sparksOwnBatchesAreNotMadeIntoRows() {
    try (Differential sql = Differential.open()) {
      sql.set("spark.sql.orc.columnarReaderBatchSize", 7)
          .run(
              """
              CREATE TABLE t USING orc PARTITIONED BY (p) AS
              SELECT id, nullif(id % 3, 1) / 7.0 d, string(nullif(id % 5, 2)) s, timestamp_seconds(id) t,
                if(id % 4 = 0, NULL, array(named_struct('x', nullif(id % 2, 0)), NULL)) a,
                map(id, nullif(id % 3, 0)) m, nullif(id % 2, 0) p FROM range(0, 100, 1, 1)""");
      Outcome sorted = sql.check("SELECT * FROM t SORT BY id", Route.spark("only Parquet"));
      for (HalleyRowToArrowExec entry : Plans.all(sorted.plan(), HalleyRowToArrowExec.class)) {
        assertThat(entry.child()).isInstanceOf(FileSourceScanExec.class);
      }
      assertThat(sorted.plan().toString()).contains("HalleyRowToArrow");
    }
  }
}
