package com.example;

import org.apache.spark.sql.api.java.UDF4;
import org.jspecify.annotations.Nullable;

/** The whole kilometres between two places, or null if one is not on the globe. */
public final class Haversine
    implements UDF4<
        @Nullable Double, @Nullable Double, @Nullable Double, @Nullable Double, @Nullable Integer> {
  private static final long serialVersionUID = 1;
  private static final double EARTH_DIAMETER_KM = 12_742;

  @Override
  public @Nullable Integer call(
      @Nullable Double lat1, @Nullable Double lon1, @Nullable Double lat2, @Nullable Double lon2) {
    if (lat1 == null
        || lon1 == null
        || lat2 == null
        || lon2 == null
        || !isPlace(lat1, lon1)
        || !isPlace(lat2, lon2)) {
      return null;
    }
    double north = Math.sin(Math.toRadians(lat2 - lat1) / 2);
    double east = Math.sin(Math.toRadians(lon2 - lon1) / 2);
    double part =
        north * north
            + Math.cos(Math.toRadians(lat1)) * Math.cos(Math.toRadians(lat2)) * east * east;
    return (int) (EARTH_DIAMETER_KM * Math.asin(Math.min(1, Math.sqrt(part))) + 0.5);
  }

  private static boolean isPlace(double lat, double lon) {
    return Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
  }
}
