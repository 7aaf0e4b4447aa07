package com.example;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Route;
import dev.halley.testkit.Turns;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each UDF on plain Spark and on Halley. Run it with -Dtest=GeoBenchmark. */
class GeoBenchmark {
  @Test
  void sparkAndHalleyTakeTurns() {
    try (Differential sql = GeoTest.withTrips(10_000_000)) {
      for (String call :
          List.of("haversine(lat1, lon1, lat2, lon2)", "typos(origin, destination)")) {
        String query = "SELECT sum(" + call + ") FROM trips";
        sql.check(query, Route.NATIVE);
        Turns turns =
            Turns.take(
                5,
                () -> Engines.withoutHalley(sql.spark(), () -> sql.spark().sql(query).collect()),
                () -> sql.spark().sql(query).collect());
        System.out.println(call + " on Spark and on Halley: " + turns);
      }
    }
  }
}
