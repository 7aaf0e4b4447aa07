package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import dev.halley.testkit.probe.SerdeKit;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class GeoTest {
  static Differential withTrips(long rows) {
    Differential sql = Differential.open();
    sql.spark().udf().register("haversine", new Haversine(), DataTypes.IntegerType);
    sql.spark().udf().register("typos", new Typos(), DataTypes.IntegerType);
    return sql.run(
        """
        CREATE TABLE trips USING parquet AS
        SELECT rand(1) * 182 - 91 lat1, rand(2) * 360 - 180 lon1, rand(3) * 180 - 90 lat2,
          nullif(id %% 361, 7) - 180D lon2, 'Place ' || hash(id) origin, 'Plaza ' || id destination
        FROM range(%d)"""
            .formatted(rows));
  }

  @Test
  void bothFunctionsRunNatively() {
    try (Differential sql = withTrips(20_000)) {
      sql.check(
          "SELECT haversine(lat1, lon1, lat2, lon2), typos(origin, destination), typos(origin, 'Plàce') FROM trips",
          Route.NATIVE);
      String londonToParis = "SELECT haversine(51.507D, -0.128D, 48.857D, 2.352D) FROM trips";
      assertEquals(343, sql.spark().sql(londonToParis).first().getInt(0));
    }
  }

  @Test
  void theyAgreeWithTheJvmOnRandomValues() {
    try (Differential sql = withTrips(0)) {
      SerdeKit.check(sql.spark(), "haversine(51.5D, 0D, 48.9D, 2.4D)", "typos('Halley', 'Haley')");
    }
  }
}
