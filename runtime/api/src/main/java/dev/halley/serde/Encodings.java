package dev.halley.serde;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** The bytes in which kernels take zones and lists. */
final class Encodings {
  /** The calendar repeats after 400 years, and so do a zone's yearly rules. */
  private static final Duration CYCLE = Duration.ofDays(146_097);

  private static final Duration MARGIN = Duration.ofDays(800);

  /** No UTF-8 text holds this byte. */
  private static final int END_OF_TEXT = 0xff;

  private static final Map<ZoneId, byte[]> ZONES = new ConcurrentHashMap<>();

  private Encodings() {}

  static byte[] texts(String[] texts) {
    ByteArrayOutputStream list = new ByteArrayOutputStream();
    for (String text : texts) {
      list.writeBytes(text.getBytes(StandardCharsets.UTF_8));
      list.write(END_OF_TEXT);
    }
    return list.toByteArray();
  }

  static byte[] doubles(double[] values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.asDoubleBuffer().put(values);
    return bytes.array();
  }

  /**
   * The JVM's own rules, so that both engines use one database. {@code time/zone.rs} has the
   * layout.
   */
  static byte[] zone(ZoneId zone) {
    return ZONES.computeIfAbsent(zone, id -> encode(id.getRules()));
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
