package com.example.outside;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.Turns;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** The cheapest of functions, as Halley's own kernel and from a library. -Dtest names it to run. */
class CrossingBenchmark {
  @Test
  void aSquareRootInsideAndOutside() {
    try (Differential sql = Differential.open()) {
      sql.spark().udf().register("root", new KernelUdfs.Root(), DataTypes.DoubleType);
      String query = "SELECT max(%s(double(id))) FROM range(%d)";
      sql.check(query.formatted("root", 1000), Route.NATIVE);
      Turns turns =
          Turns.take(
              15,
              () -> sql.spark().sql(query.formatted("root", 400_000_000)).collect(),
              () -> sql.spark().sql(query.formatted("sqrt", 400_000_000)).collect());
      System.out.println("From a library, and Halley's own: " + turns);
    }
  }
}
