package dev.halley.serdes.time;

import dev.halley.annotations.Extracts;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Zones;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;

/** A function in the session's zone, or in none when its first argument has no zone. */
abstract class Zoned<T extends Expression> extends ExpressionSerde<T> {
  @Extracts
  static ZoneId zone(TimeZoneAwareExpression node) {
    return Zones.ofFirstChild(node);
  }
}
