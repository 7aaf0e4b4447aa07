package dev.halley.serdes.v40;

import static dev.halley.annotations.SqlType.DAY_TIME_INTERVAL;
import static dev.halley.annotations.SqlType.TIMESTAMP;
import static dev.halley.annotations.SqlType.TIMESTAMP_NTZ;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Zones;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.TimeAdd;

/** Later versions call the node {@code TimestampAddInterval}. */
@Serde(of = TimeAdd.class, kernel = Kernels.TIMESTAMP_ADD_TIME)
@AcceptsTypes(args = {@Arg({TIMESTAMP, TIMESTAMP_NTZ}), @Arg(DAY_TIME_INTERVAL)})
@CodegenDispatchFallback
abstract class TimeAddSerde extends ExpressionSerde<TimeAdd> {
  @Extracts
  static ZoneId zone(TimeAdd node) {
    return Zones.ofFirstChild(node);
  }
}
