package com.example.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.nio.file.Path;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsideJarTest {
  private final Differential sql = Differential.open().set("spark.sql.adaptive.enabled", false);

  @TempDir Path folder;

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void theEngineReadsAToyTable() {
    createToyTable();
    assertThat(filesReadBySpark(sql.check("SELECT * FROM toy", Route.NATIVE))).isEqualTo(0);
    sql.check("SELECT part, count(*) FROM toy GROUP BY part", Route.NATIVE);
    // Skipped row groups must not shift the positions.
    Outcome late =
        sql.check("SELECT id, name FROM toy WHERE id % 2000 > 9 AND id > 3400", Route.NATIVE);
    assertThat(late.plan().collectLeaves().head().longMetric("rowGroupsPruned").value())
        .isGreaterThan(0);
    assertThat(sql.spark().sql("SELECT id FROM toy WHERE id < 10").count()).isEqualTo(5);
  }

  @Test
  void sparksReaderDropsTheSameRows() {
    sql.set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    createToyTable();
    assertThat(filesReadBySpark(sql.check("SELECT * FROM toy", Route.NATIVE))).isEqualTo(2);
  }

  @Test
  void onlyTheNamedFunctionRunsOnAKernel() {
    sql.run(
        "CREATE TABLE t USING parquet AS SELECT * FROM VALUES ('comet'), ('naïve'), (NULL) t(s)");
    sql.spark().udf().register("mirror", new Mirror(), DataTypes.StringType);
    sql.spark().udf().register("other", new Mirror(), DataTypes.StringType);
    sql.check("SELECT mirror(s) FROM t", Route.NATIVE);
    sql.check("SELECT other(s) FROM t", Route.dispatched("JVM code"));

    sql.spark().udf().register("mirror", (UDF1<String, String>) text -> text, DataTypes.StringType);
    sql.check("SELECT mirror(s) FROM t", Route.dispatched("JVM code"));
  }

  /** Two files of four row groups. The dates that need Spark's reader start inside the third. */
  private void createToyTable() {
    sql.spark()
        .sql(
            """
            SELECT id AS c_id, 'name ' || id AS c_name, if(id % 2000 < 1200, DATE '2020-01-01', DATE '1000-01-01') AS c_day,
              CASE id % 100 WHEN 3 THEN 'gone' WHEN 5 THEN NULL ELSE 'here' END AS tag, int(id div 2000) AS part
            FROM range(0, 4000, 1, 2)
            """)
        .write()
        .mode("overwrite")
        .option("parquet.block.row.count.limit", 500)
        .partitionBy("part")
        .parquet(folder.toString());
    sql.spark()
        .read()
        .format(ToyFormat.class.getName())
        .schema("id LONG, name STRING, day DATE")
        .load(folder.toString())
        .createOrReplaceTempView("toy");
  }

  private static long filesReadBySpark(Outcome outcome) {
    return outcome.plan().collectLeaves().head().longMetric("filesReadBySpark").value();
  }
}
