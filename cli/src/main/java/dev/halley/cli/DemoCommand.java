package dev.halley.cli;

import dev.halley.cli.common.ProgressBar;
import dev.halley.cli.common.Subcommand;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import java.io.PrintWriter;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Makes TPC-H data, and runs a few queries on Spark and on Halley.")
final class DemoCommand extends Subcommand {
  private static final int RUNS = 3;
  private static final String NO_KERNEL =
      "SELECT max(timestamp_seconds(l_extendedprice)), max(timestamp_seconds(l_orderkey)) FROM lineitem";

  private static final List<String> PIPELINE_TABLES =
      List.of(
          """
          CREATE TABLE raw_orders USING csv OPTIONS (header true) AS
          SELECT o_custkey customer, date_format(o_orderdate, 'dd/MM/yyyy') placed, o_totalprice price,
            if(o_orderkey % 50 = 0, NULL, ' ' || lower(o_orderstatus)) status FROM orders""",
          """
          CREATE TABLE raw_customers USING json AS
          SELECT c_custkey id, named_struct('segment', c_mktsegment, 'phone', c_phone) profile FROM customer""",
          """
          CREATE TABLE sales (segment STRING, open DECIMAL(22,2), filled DECIMAL(22,2), year INT)
          USING parquet PARTITIONED BY (year)""");

  private static final String PIPELINE =
      """
      INSERT OVERWRITE sales BY NAME
      SELECT * FROM (
        SELECT initcap(profile.segment) segment, year(to_date(placed, 'dd/MM/yyyy')) year,
          upper(trim(status)) status, price
        FROM raw_orders JOIN raw_customers ON customer = id WHERE status IS NOT NULL)
      PIVOT (sum(price) FOR status IN ('O' open, 'F' filled))""";

  @Mixin SparkOptions local = new SparkOptions();

  @Option(
      names = "--scale",
      description = "The TPC-H scale; 1 has six million line items (default ${DEFAULT-VALUE}).")
  double scale = 0.5;

  @Override
  protected void run(PrintWriter out) {
    TpcData data = Tpc.H.data(scale);
    SparkSession spark = local.start();
    if (!data.exists()) {
      err().println("Writing TPC-H at scale " + scale + " to " + data.folder());
    }
    data.generate(spark, new ProgressBar(err())).register(spark);
    out.println("Each time is the best of " + RUNS + " runs.");
    show(out, "TPC-H Q6: a filtered sum", spark, Tpc.H.sql("q6"));
    show(out, "TPC-H Q1: eight decimal aggregates", spark, Tpc.H.sql("q1"));
    show(out, "TPC-H Q3: a join of three tables", spark, Tpc.H.sql("q3"));
    PIPELINE_TABLES.forEach(spark::sql);
    out.println(
        "\n== A pipeline: CSV and JSON in; cleaned, joined and pivoted; partitioned Parquet out");
    show(out, PIPELINE, new Race(spark, PIPELINE, "FROM sales", RUNS));
    show(
        out,
        "No kernel takes a decimal here, so that one call is dispatched\n" + NO_KERNEL,
        spark,
        NO_KERNEL);
    spark.conf().set("spark.halley.dispatcher.enabled", false);
    show(out, "The same query with the dispatcher off", spark, NO_KERNEL);
    out.println("\nNext, your own files: bin/halley sql --table t=PATH \"SELECT ... FROM t\"");
  }

  private static void show(PrintWriter out, String title, SparkSession spark, String sql) {
    show(out, "\n== " + title, new Race(spark, sql, RUNS));
  }

  private static void show(PrintWriter out, String heading, Race race) {
    out.println(heading + "\n");
    out.println(race.report());
    out.println(race.verdict());
  }
}
