package dev.halley.serdes;

import dev.halley.annotations.Extracts;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Settings;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;

/** Sends the JVM's own zone rules to the kernels, so that both engines use one database. */
public final class Zones {
  public static final String LEGACY_FORMATS = "the session formats dates as Spark 2 did";
  public static final String CURRENT_FORMATS = "spark.sql.legacy.timeParserPolicy=CORRECTED";

  /** The calendar repeats after 400 years, and so do a zone's yearly rules. */
  private static final Duration CYCLE = Duration.ofDays(146_097);

  private static final Duration MARGIN = Duration.ofDays(800);
  private static final Map<ZoneId, byte[]> ENCODED = new ConcurrentHashMap<>();

  private Zones() {}

  /** A function in the session's zone, or in none when its first argument has no zone. */
  public abstract static class OfFirstArgument<T extends Expression> extends ExpressionSerde<T> {
    @Extracts
    public static byte[] zone(Expression node) {
      return rules(
          ((TimeZoneAwareExpression) node).zoneIdForType(node.children().head().dataType()));
    }
  }

  public static boolean formatsAreLegacy(Settings settings) {
    return settings.sql().legacyTimeParserPolicy().equals(LegacyBehaviorPolicy.LEGACY());
  }

  /** The rules of the zone that a constant names. */
  public static Optional<byte[]> named(Expression name) {
    if (!(name instanceof Literal literal) || literal.value() == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(rules(DateTimeUtils.getZoneId(literal.value().toString())));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** In the layout that {@code time/zone.rs} describes. */
  public static byte[] rules(ZoneId zone) {
    return ENCODED.computeIfAbsent(zone, id -> encode(id.getRules()));
  }

  private static byte[] encode(ZoneRules rules) {
    List<ZoneOffsetTransition> history = rules.getTransitions();
    Instant last = history.isEmpty() ? Instant.EPOCH : history.get(history.size() - 1).getInstant();
    Instant repeatsFrom = last.plus(MARGIN);
    Instant end = repeatsFrom.plus(CYCLE).plus(MARGIN);
    LongStream.Builder longs = LongStream.builder();
    longs.add(rules.getTransitionRules().isEmpty() ? Long.MAX_VALUE : repeatsFrom.getEpochSecond());
    longs.add(rules.getOffset(Instant.MIN).getTotalSeconds());
    for (ZoneOffsetTransition next = rules.nextTransition(Instant.MIN);
        next != null && next.getInstant().isBefore(end);
        next = rules.nextTransition(next.getInstant())) {
      longs.add(next.toEpochSecond()).add(next.getOffsetAfter().getTotalSeconds());
    }
    long[] values = longs.build().toArray();
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES);
    bytes.asLongBuffer().put(values);
    return bytes.array();
  }
}
