package dev.halley.cli.bench;

import dev.halley.testkit.tpc.TpcData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** TPC-H's {@code orders} as jobs get it before they clean it: in other formats, and as text. */
final class RawTables {
  static final Map<String, String> SETTINGS =
      Map.of(
          "spark.comet.convert.csv.enabled", "true",
          "spark.comet.convert.json.enabled", "true",
          "spark.comet.exec.inMemoryCache.enabled", "true",
          "spark.comet.exec.pyarrowUdf.enabled", "true");

  private static final String EVENTS =
      """
      SELECT o_orderpriority priority,
        date_format(timestampadd(SECOND, o_orderkey % 86400, o_orderdate), 'yyyy-MM-dd HH:mm:ss') logged,
        date_format(timestampadd(SECOND, o_custkey % 86400, o_orderdate), "yyyy-MM-dd'T'HH:mm:ssXXX") sent,
        to_json(struct(o_orderkey AS id, o_clerk AS clerk, o_totalprice AS price,
          struct(o_orderdate AS day, o_orderstatus AS status) AS state, split(o_comment, ' ', 3) AS words)) payload,
        concat('https://shop', o_custkey % 50, '.example.com/orders/', o_orderkey, '?status=', o_orderstatus,
          '&customer=', o_custkey) url
      FROM orders""";

  private RawTables() {}

  /** The first engine to start, which is plain Spark, writes the files. */
  static void register(SparkSession spark, TpcData data) {
    for (String format : new String[] {"csv", "json", "orc"}) {
      register(spark.table("orders"), format, data.folder().resolve(format + "_orders"));
    }
    register(spark.sql(EVENTS), "parquet", data.folder().resolve("events"));
  }

  private static void register(Dataset<Row> rows, String format, Path folder) {
    String path = folder.toString();
    if (!Files.exists(folder.resolve("_SUCCESS"))) {
      rows.write().mode("overwrite").format(format).option("header", true).save(path);
    }
    rows.sparkSession()
        .read()
        .schema(rows.schema())
        .format(format)
        .option("header", true)
        .load(path)
        .createOrReplaceTempView(folder.getFileName().toString());
  }
}
