package dev.halley.cli.bench;

import dev.halley.testkit.tpc.TpcData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/**
 * TPC-H's {@code lineitem} as a Delta and an Iceberg table, with a fiftieth of its rows deleted.
 * Each engine also gets tables of its own, to write.
 */
final class LakeTables {
  static final List<Artifact> LIBRARIES =
      List.of(
          new Artifact("io.delta", "delta-spark_4.1_2.13", "4.4.1"),
          new Artifact("io.delta", "delta-storage", "4.4.1"),
          new Artifact("io.delta", "delta-kernel-api", "4.4.1"),
          new Artifact("org.apache.iceberg", "iceberg-spark-runtime-4.1_2.13", "1.12.0"));

  private final Path folder;

  LakeTables(TpcData data) {
    folder = data.folder().resolve("lakes");
  }

  Map<String, String> settings() {
    return Map.of(
        "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.ice.type", "hadoop",
        "spark.sql.catalog.ice.warehouse", folder.resolve("iceberg").toString(),
        "spark.comet.scan.icebergNative.enabled", "true",
        "spark.comet.parquet.write.enabled", "true",
        "spark.comet.operator.DataWritingCommandExec.allowIncompatible", "true");
  }

  /** The first engine to start, which is plain Spark, writes the tables. */
  void register(SparkSession spark) throws IOException {
    Path whole = folder.resolve("_SUCCESS");
    String delta = folder.resolve("delta").toString();
    boolean isNew = !Files.exists(whole);
    if (isNew) {
      FileUtils.deleteDirectory(folder.toFile());
      spark
          .table("lineitem")
          .write()
          .format("delta")
          .option("delta.enableDeletionVectors", true)
          .save(delta);
      spark.sql(
          "CREATE TABLE ice.lineitem USING iceberg TBLPROPERTIES (write.delete.mode='merge-on-read') AS FROM lineitem");
    }
    spark.read().format("delta").load(delta).createOrReplaceTempView("delta_lineitem");
    if (isNew) {
      for (String table : List.of("delta_lineitem", "ice.lineitem")) {
        spark.sql("DELETE FROM " + table + " WHERE l_partkey % 50 = 0");
      }
      Files.createFile(whole);
    }
    createTargets(spark);
  }

  private static void createTargets(SparkSession spark) {
    spark.conf().set("spark.sql.catalog.own", "org.apache.iceberg.spark.SparkCatalog");
    spark.conf().set("spark.sql.catalog.own.type", "hadoop");
    spark
        .conf()
        .set("spark.sql.catalog.own.warehouse", spark.conf().get("spark.sql.warehouse.dir"));
    spark.sql(
        """
        CREATE TEMP VIEW cleaned_orders AS
        SELECT *, lower(o_clerk) clerk, o_totalprice * 1.2 gross, year(o_orderdate) year
        FROM orders WHERE o_orderstatus <> 'P'""");
    for (String table :
        List.of(
            "parquet_orders USING parquet",
            "yearly_orders USING parquet PARTITIONED BY (year)",
            "delta_orders USING delta",
            "own.orders USING iceberg")) {
      spark.sql("CREATE TABLE " + table + " AS FROM cleaned_orders LIMIT 0");
    }
  }
}
