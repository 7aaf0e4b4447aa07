package dev.halley.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/** A set of queries, and the data that they read. */
enum Suite {
  TPCH("TPC-H", Tpc.H),
  TPCDS("TPC-DS", Tpc.DS),
  EXPRESSIONS("Expressions over lineitem", Tpc.H),
  PIPELINES("Everyday jobs", Tpc.H),
  TINY("Tiny queries", Tpc.H),
  SPILL("Operators that hold all of lineitem", Tpc.H);

  private final String title;
  private final Tpc benchmark;

  Suite(String title, Tpc benchmark) {
    this.title = title;
    this.benchmark = benchmark;
  }

  String title() {
    return title;
  }

  TpcData data(double scale) {
    return benchmark.data(scale);
  }

  List<Artifact> libraries() {
    return this == PIPELINES ? LakeTables.LIBRARIES : List.of();
  }

  Map<String, String> settings(double scale) {
    Map<String, String> settings = new HashMap<>();
    if (this == PIPELINES) {
      settings.putAll(new LakeTables(data(scale)).settings());
      settings.putAll(RawTables.SETTINGS);
    }
    return settings;
  }

  void register(SparkSession spark, double scale, String folder) throws IOException {
    data(scale).register(spark, folder);
    if (this == PIPELINES) {
      new LakeTables(data(scale)).register(spark);
      RawTables.register(spark, data(scale));
    }
    UDF2<Long, Integer, Long> bucket = (order, line) -> Math.floorMod(order * 31 + line, 1000L);
    spark.udf().register("line_bucket", bucket, DataTypes.LongType);
  }

  double tolerance(String query) {
    return benchmark.tolerance(query);
  }

  Script script() throws IOException {
    return new Script(List.of(), queries());
  }

  /** The text of each query, by its name. */
  Map<String, String> queries() throws IOException {
    Map<String, String> queries = new LinkedHashMap<>();
    if (this != TPCH && this != TPCDS) {
      String script =
          Resources.toString(
              Resources.getResource(Suite.class, name().toLowerCase(Locale.ROOT) + ".sql"), UTF_8);
      for (String part : script.split("(?m)^(?=-- name: )", -1)) {
        if (part.startsWith("-- name: ")) {
          queries.put(part.substring("-- name: ".length(), part.indexOf('\n')), part);
        }
      }
    } else {
      benchmark.queries().forEach(name -> queries.put(name, benchmark.sql(name)));
    }
    return queries;
  }
}
