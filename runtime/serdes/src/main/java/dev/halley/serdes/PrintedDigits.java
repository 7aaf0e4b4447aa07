package dev.halley.serdes;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/** Spark rounds and casts floats by the digits that Java prints, and Java 19 changed some. */
final class PrintedDigits {
  static final String REASON =
      "the kernel finds a float's digits as Java 17 does, and this JVM differs";

  private PrintedDigits() {}

  static boolean differ(DataType type) {
    return (type instanceof FloatType || type instanceof DoubleType)
        && Runtime.version().feature() >= 19;
  }
}
