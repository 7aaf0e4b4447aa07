package dev.halley.serdes.aggregate;

import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.NUMERIC;
import static dev.halley.annotations.SqlType.STRING;
import static dev.halley.annotations.SqlType.TIME;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;
import static dev.halley.annotations.SqlType.YEAR_MONTH_INTERVAL;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Incompatible;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateSerde;
import dev.halley.serdes.Ties;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;

/** The most frequent value. */
@Serde(of = Mode.class, kernel = Kernels.MODE)
@AcceptsTypes({
  BOOLEAN,
  NUMERIC,
  STRING,
  DATE,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  TIME,
  YEAR_MONTH_INTERVAL,
  DAY_TIME_INTERVAL
})
@Incompatible(
    types = FLOATING,
    reason = "Halley counts 0.0 and -0.0 as one value, and some versions of Spark as two")
abstract class ModeSerde extends AggregateSerde<Mode> {
  @Incompatible(
      reason =
          "Spark chooses among equally frequent values by the order of a JVM hash map, and Halley takes the least",
      advice = "write mode(col, true), which takes the least on Spark too")
  static boolean leavesTiesOpen(Mode node) {
    return node.reverseOpt().isEmpty();
  }

  @Override
  public boolean isBlindToOrder(Mode node) {
    return !leavesTiesOpen(node) && !Ties.canBeToldApart(node.dataType());
  }

  @Extracts
  static boolean prefersGreatest(Mode node) {
    return node.reverseOpt().exists(Boolean.FALSE::equals);
  }
}
