package dev.halley.serde;

import dev.halley.annotations.Reads;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/** Finds time zones, for extractors. A node's own is {@code node.zoneId()}. */
public final class Zones {
  private Zones() {}

  /** The node's zone, or UTC if its first child is a timestamp without one. */
  @Reads("timeZoneId")
  public static ZoneId ofFirstChild(TimeZoneAwareExpression node) {
    return node.zoneIdForType(((Expression) node).children().head().dataType());
  }

  /** The zone that a constant names. Empty for anything else. */
  public static Optional<ZoneId> named(Expression name) {
    if (!(name instanceof Literal literal) || literal.value() == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(DateTimeUtils.getZoneId(literal.value().toString()));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
