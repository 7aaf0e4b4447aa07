package dev.halley.testkit.fuzz;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/** Single values as text files spell them: mostly well, and now and then oddly. */
final class Spellings {
  private static final List<String> WORDS =
      List.of(
          "a",
          "word",
          "two words",
          "more than twelve bytes",
          "",
          " ",
          " padded ",
          "é",
          "日本語",
          "😀",
          ",",
          ";",
          "|",
          "\t",
          "\"",
          "\"\"",
          "'",
          "\\",
          "\\\\",
          "\\\"",
          "#",
          "/",
          "NULL",
          "null",
          "0",
          "{",
          "\u2028",
          "\ufeff",
          "\u007f",
          "\u00a0");

  private static final List<String> ODD =
      List.of(
          ("|-|+|.|-.|1.|.5|-.5|+1|-0|-0.0|00|007|0x1F|1_0|1,000|1e3|1E+3|1e|1e-400|1e999|1.5f|2d|1L| 1|1 |\t1|١٢|１"
                  + "|127|128|255|256|-128|-129|32768|2147483648|-2147483649|9223372036854775807"
                  + "|9223372036854775808|-9223372036854775808|0.005|0.995|99.995|-0.004|16777217"
                  + "|99999999999999999999999999999999999999|999999999999999999999999999999999999999"
                  + "|1.00000005960464477539062500000001|9007199254740993|9007199791611905|4.9e-324|7e-46"
                  + "|NaN|nan|Inf|-Inf|inf|Infinity|-Infinity|+INF|TRUE|False|t|yes|NULL|null|N/A|-999"
                  + "|2020|2020-1-1|2020-02-30|2021-02-29|0000-01-01|1582-10-10|+12020-01-01|-0001-01-01"
                  + "|20200101|2020-01-01T|2020-01-01 |2020-01-01 24:00:00|2020-01-01 23:59:60"
                  + "|2020-03-08 02:30:00|2020-11-01 01:30:00|2020-01-01t01:02:03|2020-01-01T01:02:03z"
                  + "|2020-01-01T01:02:03.|2020-01-01T01:02:03.1234567891|2020-01-01T01:02:03+19:00"
                  + "|2020-01-01T01:02:03 UTC|2020-01-01T01:02:03GMT+1|2020-01-01 01:02:03 America/Denver"
                  + "|2020-01-01T01:02:03-00:00|2020-01-01T01:02:03+01|2020-01-01T01:02Z|01:02:03|epoch|now")
              .split("\\|", -1));

  private static final List<String> USUAL_TIMES =
      List.of(
          "yyyy-MM-dd HH:mm:ss",
          "yyyy-MM-dd'T'HH:mm:ss.SSS",
          "yyyy-MM-dd HH:mm:ss.SSSSSS",
          "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
          "yyyy-MM-dd HH:mm",
          "yyyy-MM-dd");

  private final Dice dice;
  private final Map<String, String> options;
  private final int rarity;

  /** One value in {@code rarity} is odd. */
  Spellings(Dice dice, Map<String, String> options, int rarity) {
    this.dice = dice;
    this.options = options;
    this.rarity = rarity;
  }

  boolean isOdd() {
    return dice.oneIn(rarity);
  }

  String of(DataType type) {
    if (isOdd()) {
      return dice.pick(dice.oneIn(5) ? WORDS : ODD);
    } else if (type instanceof DecimalType decimal) {
      int scale = dice.nextInt(decimal.scale() + 3);
      int digits = dice.nextInt(decimal.precision() - decimal.scale() + scale + 1);
      return new BigDecimal(digits(digits)).movePointLeft(scale).toPlainString();
    }
    return switch (type.typeName()) {
      case "boolean" -> String.valueOf(dice.nextBoolean());
      case "byte" -> digits(2);
      case "short" -> digits(4);
      case "integer" -> digits(1 + dice.nextInt(9));
      case "long" -> String.valueOf(dice.nextLong() >> dice.nextInt(Long.SIZE));
      case "float", "double" ->
          digits(1 + dice.nextInt(22))
              + (dice.oneIn(3) ? "" : "." + dice.nextLong(Long.MAX_VALUE))
              + (dice.oneIn(3) ? "e" + dice.within(45) : "");
      case "date" -> time(options.getOrDefault("dateFormat", "yyyy-MM-dd"));
      case "timestamp" -> time(options.getOrDefault("timestampFormat", dice.pick(USUAL_TIMES)));
      case "timestamp_ntz" ->
          time(options.getOrDefault("timestampNTZFormat", dice.pick(USUAL_TIMES.subList(0, 3))));
      default -> words();
    };
  }

  String words() {
    List<String> choices = dice.oneIn(3) ? WORDS : WORDS.subList(0, 4);
    return dice.pick(choices) + (dice.oneIn(2) ? "" : words());
  }

  private String digits(int count) {
    StringBuilder text = new StringBuilder(dice.oneIn(3) ? "-" : "");
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? 1 + dice.nextInt(9) : dice.nextInt(10));
    }
    return count == 0 ? "0" : text.toString();
  }

  private String time(String pattern) {
    long seconds = dice.within(dice.pick(2_000_000_000L, 60_000_000_000L));
    return DateTimeFormatter.ofPattern(pattern, Locale.US)
        .format(
            Instant.ofEpochSecond(seconds, dice.nextInt(1_000_000_000))
                .atOffset(ZoneOffset.ofTotalSeconds((int) dice.within(4) * 1800)));
  }
}
