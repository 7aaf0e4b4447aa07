package dev.halley.testkit.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The examples that Spark's documentation lacks. */
final class MoreExamples {
  /** Syntax, and overloads that become other Catalyst nodes. Each line starts with a name. */
  private static final String SYNTAX =
      """
      - -(1)
      <> 1 <> 2
      || 'a' || 'b'
      in 1 IN (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13)
      case CASE 1 WHEN 2 THEN 3 WHEN 4 THEN 5 END
      case CASE WHEN true THEN 1 WHEN false THEN 2 ELSE 3 END
      like 'ab' LIKE ANY ('a_', '_%b')
      like 'ab' LIKE ALL ('a_', '_%b')
      like 'ab' NOT LIKE ANY ('a_', '_%b')
      like 'ab' NOT LIKE ALL ('a_', '_%b')
      rlike 'ab' RLIKE 'a.'
      extract extract(YEAROFWEEK FROM DATE '2020-01-31')
      [] array(1, 2)[0]
      [] map('a', 1)['a']
      . named_struct('a', 1, 'b', 'x').a
      . array(named_struct('a', 1, 'b', 'x')).a
      + DATE '2020-01-31' + 1
      + DATE '2020-01-31' + INTERVAL '1' MONTH
      + DATE '2020-01-31' + make_interval(0, 1)
      + TIMESTAMP '2020-01-31 00:00:00' + INTERVAL '1' MONTH
      + TIMESTAMP '2020-01-31 00:00:00' + INTERVAL '1' HOUR
      + TIME '01:00:00' + INTERVAL '1' HOUR
      - DATE '2020-01-31' - DATE '2020-01-01'
      - TIMESTAMP '2020-01-31 00:00:00' - TIMESTAMP '2020-01-01 00:00:00'
      - TIME '02:00:00' - TIME '01:00:00'
      * INTERVAL '1' MONTH * 2
      * INTERVAL '1' HOUR * 2
      / INTERVAL '1' MONTH / 2
      / INTERVAL '1' HOUR / 2
      dateadd timestampadd(MONTH, 1, TIMESTAMP '2020-01-31 00:00:00')
      dateadd timestampadd(HOUR, 1, TIMESTAMP '2020-01-31 00:00:00')
      datediff timestampdiff(MONTH, TIMESTAMP '2020-01-31 00:00:00', TIMESTAMP '2021-01-31 00:00:00')
      datediff timestampdiff(DAY, TIMESTAMP '2020-01-31 00:00:00', TIMESTAMP '2021-01-31 00:00:00')
      transform transform(array(1), (x, i) -> struct(i, x))
      transform transform(array(array(1)), x -> filter(x, y -> y <> x[0]))
      filter filter(array(1), x -> x IS NOT NULL)
      array_sort array_sort(array(1), (a, b) -> CASE WHEN a > b THEN -1 WHEN a < b THEN 1 ELSE 0 END)
      array_sort array_sort(array(1), (a, b) -> if(a <=> b, 0, if(a IS NULL OR a > b, -2, 2)))
      format_string format_string('%s', 1)
      format_string format_string('%d', 1)
      format_string format_string('%f', 1.5D)
      to_timestamp to_timestamp('2020-01-31T01:02:03.456+01:00', "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
      to_timestamp_ntz to_timestamp_ntz('2020-01-31T01:02:03.456Z', "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
      unix_timestamp unix_timestamp('2020-01-31T01:02:03.456Z', "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
      exists exists(array(1), x -> 10 / x > 1)
      """;

  /** The targets of casts, each with a value that it takes. */
  private static final Map<String, List<String>> CASTS =
      Map.of(
          "'true'", List.of("BOOLEAN"),
          "'a'", List.of("BINARY"),
          "1", List.of("STRING", "INTERVAL MONTH", "INTERVAL SECOND", "INTERVAL DAY"),
          "'1'",
              List.of(
                  "TINYINT",
                  "SMALLINT",
                  "INT",
                  "BIGINT",
                  "FLOAT",
                  "DOUBLE",
                  "DECIMAL(5,2)",
                  "DECIMAL(18,0)",
                  "DECIMAL(20,10)",
                  "DECIMAL(38,37)"),
          "'2020-01-31'", List.of("DATE", "TIMESTAMP", "TIMESTAMP_NTZ"),
          "'2020-01-31T01:02:03Z'", List.of("TIMESTAMP", "TIMESTAMP_NTZ"),
          "'01:00:00'", List.of("TIME(3)"),
          "array('1')", List.of("ARRAY<INT>", "ARRAY<DOUBLE>"),
          "map('a', '1')", List.of("MAP<STRING, INT>"),
          "named_struct('a', '1', 'b', 1)", List.of("STRUCT<a: INT, b: STRING>"));

  /** The descriptor set of {@code message P { optional int32 n = 1; }}. */
  private static final String DESCRIPTOR = "X'0A130A0170220E0A015012090A016E180120012805'";

  private MoreExamples() {}

  /** Examples for a function whose documented ones are not calls on values. */
  static List<String> undocumented(String function) {
    return switch (function) {
      case "boolean" -> List.of("boolean('true')");
      case "date", "timestamp" -> List.of(function + "('2020-01-31')");
      case "time" -> List.of("time('01:00:00')");
      case "collate" -> List.of("collate('a', 'UTF8_LCASE')");
      case "from_avro" -> List.of("from_avro(X'0E', '\"int\"', map('mode', 'FAILFAST'))");
      case "to_avro" -> List.of("to_avro(7, '\"int\"')");
      case "from_protobuf" -> List.of("from_protobuf(X'0807', 'P', " + DESCRIPTOR + ")");
      case "to_protobuf" -> List.of("to_protobuf(named_struct('n', 7), 'P', " + DESCRIPTOR + ")");
      case "string" -> List.of("string(1)");
      case "bigint", "binary", "decimal", "double", "float", "int", "smallint", "tinyint" ->
          List.of(function + "('1')");
      default -> List.of();
    };
  }

  /** Pairs of a name and an example, in a fixed order. */
  static List<Map.Entry<String, String>> forFuzzing() {
    List<Map.Entry<String, String>> examples = new ArrayList<>();
    for (String line : SYNTAX.lines().toList()) {
      int space = line.indexOf(' ');
      examples.add(Map.entry(line.substring(0, space), line.substring(space + 1)));
    }
    for (String value : CASTS.keySet().stream().sorted().toList()) {
      for (String type : CASTS.getOrDefault(value, List.of())) {
        examples.add(Map.entry("cast", "CAST(" + value + " AS " + type + ")"));
        examples.add(Map.entry("cast", "TRY_CAST(" + value + " AS " + type + ")"));
      }
    }
    return examples;
  }
}
