package dev.halley.testkit.fuzz;

import dev.halley.types.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Draws the values of one column, most of them from the edges of its type. */
final class ValueDraws {
  private static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private static final long[] DAY_TIME_UNITS = {DAY, 3600 * SECOND, 60 * SECOND, 1};
  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    0.1,
    1e-3,
    1e7,
    Double.parseDouble("1e23"),
    0.49999999999999994,
    0x1p31,
    0x1p53,
    0x1p63,
    -0x1p63,
    Math.PI,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Float.MIN_VALUE,
    Float.MAX_VALUE
  };

  /** Changes of the clock in the fuzzer's zones, and of the calendar. */
  private static final long[] MOMENTS =
      Stream.of(
              "1970-01-01T00:00:00Z",
              "2021-03-14T10:00:00Z",
              "2021-11-07T09:00:00Z",
              "2018-11-04T03:00:00Z",
              "2018-02-18T02:00:00Z",
              "2011-12-30T10:00:00Z",
              "2021-04-03T15:00:00Z",
              "2020-02-29T00:00:00Z",
              "2021-01-31T00:00:00Z",
              "2100-03-14T10:00:00Z",
              "1883-11-18T20:00:00Z",
              "1582-10-15T00:00:00Z",
              "0001-01-01T00:00:00Z",
              "+10000-01-01T00:00:00Z")
          .mapToLong(text -> DateTimeUtils.instantToMicros(Instant.parse(text)))
          .toArray();

  private final Dice dice;
  private final StringDraws strings;
  private final boolean small;

  /**
   * Draws from {@code dice}.
   *
   * @param small whether the values set the size of a result, and so must stay near zero
   */
  ValueDraws(Dice dice, StringDraws strings, boolean small) {
    this.dice = dice;
    this.strings = strings;
    this.small = small;
  }

  @Nullable Object orNull(DataType type) {
    return dice.oneIn(10) ? null : next(type);
  }

  @Nullable Object next(DataType type) {
    List<DataType> members = Types.members(type);
    return switch (Types.token(type)) {
      case BOOLEAN -> dice.nextBoolean();
      case BYTE -> (byte) integer(Byte.SIZE);
      case SHORT -> (short) integer(Short.SIZE);
      case INT -> (int) integer(Integer.SIZE);
      case LONG -> integer(Long.SIZE);
      case FLOAT -> (float) floating();
      case DOUBLE -> floating();
      case DECIMAL -> decimal((DecimalType) type);
      case STRING, COLLATED_STRING -> UTF8String.fromBytes(strings.next());
      case BINARY -> strings.next();
      case DATE -> (int) (dice.oneIn(12) ? integer(Integer.SIZE) : Math.floorDiv(moment(), DAY));
      case TIMESTAMP, TIMESTAMP_NTZ -> moment();
      case TIME -> timeOfDay(type);
      case YEAR_MONTH_INTERVAL ->
          (int)
              multiple(
                  integer(Integer.SIZE), ((YearMonthIntervalType) type).endField() == 0 ? 12 : 1);
      case DAY_TIME_INTERVAL ->
          multiple(duration(), DAY_TIME_UNITS[((DayTimeIntervalType) type).endField()]);
      case CALENDAR_INTERVAL ->
          new CalendarInterval(
              (int) integer(Short.SIZE), (int) integer(Short.SIZE), duration() % (1000 * DAY));
      case VARIANT -> variant();
      case USER_DEFINED -> next(members.get(0));
      case ARRAY ->
          new GenericArrayData(
              Stream.generate(() -> orNull(members.get(0))).limit(size()).toArray());
      case MAP -> map(members.get(0), members.get(1));
      case STRUCT -> new GenericInternalRow(members.stream().map(this::orNull).toArray());
      default -> null;
    };
  }

  private long integer(int bits) {
    long max = Long.MAX_VALUE >> (Long.SIZE - bits);
    return switch (small ? dice.nextInt(2) : dice.nextInt(5)) {
      case 0 -> dice.within(3);
      case 1 -> dice.within(40);
      case 2 -> dice.pick(max, -max - 1, max - 1, -max);
      case 3 -> dice.pick(1, -1) * (1L << dice.nextInt(bits - 1)) + dice.within(1);
      default -> dice.nextLong() >> (Long.SIZE - 1 - dice.nextInt(bits));
    };
  }

  private double floating() {
    return switch (small ? 0 : dice.nextInt(6)) {
      case 0 -> (double) dice.within(40);
      case 1 -> dice.within(1_000_000) / Math.pow(10, dice.nextInt(7));
      case 2 -> dice.nextGaussian();
      case 3 -> dice.nextGaussian() * Math.pow(10, (double) dice.within(dice.pick(20, 300)));
      default -> DOUBLES[dice.nextInt(DOUBLES.length)];
    };
  }

  private Decimal decimal(DecimalType type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger power = BigInteger.TEN.pow(dice.nextInt(type.precision()));
    BigInteger unscaled =
        switch (small ? 0 : dice.nextInt(5)) {
          case 0 -> BigInteger.valueOf(dice.nextInt(4)).multiply(BigInteger.TEN.pow(type.scale()));
          case 1 -> limit.subtract(dice.oneIn(2) ? BigInteger.ONE : power);
          case 2 -> power.multiply(BigInteger.valueOf(dice.pick(1, 5, 15, 25)));
          default -> new BigInteger(1 + dice.nextInt(limit.bitLength()), dice);
        };
    BigDecimal value = new BigDecimal(unscaled.mod(limit), type.scale());
    return Decimal.apply(dice.oneIn(3) ? value.negate() : value, type.precision(), type.scale());
  }

  private VariantVal variant() {
    String json = dice.pick(List.of("null", "%d", "\"%d\"", "[%d, {}]", "{\"a\": {\"b\": %d}}"));
    try {
      Variant parsed = VariantBuilder.parseJson(json.formatted(integer(Long.SIZE)), false);
      return new VariantVal(parsed.getValue(), parsed.getMetadata());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long moment() {
    if (small) {
      return MOMENTS[1] + duration();
    }
    return switch (dice.nextInt(8)) {
      case 0 -> integer(Long.SIZE);
      case 1, 2 -> dice.within(70 * 365 * DAY);
      default -> dice.pick(MOMENTS) + dice.within(3) * dice.pick(1, 1800 * SECOND, DAY / 3, DAY);
    };
  }

  private long duration() {
    if (small) {
      return dice.within(40) * DAY / 4;
    }
    return dice.oneIn(4) ? integer(Long.SIZE) : dice.within(50) * dice.pick(DAY_TIME_UNITS);
  }

  private long timeOfDay(DataType type) {
    int precision = (Integer) ((scala.Product) type).productElement(0);
    long micros = dice.oneIn(3) ? dice.pick(0, DAY - 1, DAY / 2) : dice.nextLong(DAY);
    return 1000 * multiple(micros, (long) Math.pow(10, 6 - precision));
  }

  private static long multiple(long value, long unit) {
    return value / unit * unit;
  }

  /** Spark's maps hold no key twice, and no -0.0 as a key. */
  private ArrayBasedMapData map(DataType keyType, DataType valueType) {
    Map<String, Object> keys = new LinkedHashMap<>();
    for (long i = size(); i > 0; i--) {
      Object key = next(keyType);
      String text = Literals.sql(key, keyType);
      if (key != null && !text.contains("'-0.0'")) {
        keys.put(text, key);
      }
    }
    return new ArrayBasedMapData(
        new GenericArrayData(keys.values().toArray()),
        new GenericArrayData(keys.values().stream().map(key -> orNull(valueType)).toArray()));
  }

  private long size() {
    return dice.pick(0, 1, 2, 3, 6);
  }
}
