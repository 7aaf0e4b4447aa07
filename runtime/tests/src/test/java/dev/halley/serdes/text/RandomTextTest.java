package dev.halley.serdes.text;

import static java.util.stream.Collectors.joining;

import dev.halley.serde.regex.PortableRegex;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Route;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Compares the kernels that parse a language with Spark, on random patterns and documents. The
 * properties {@code halley.text.seed} and {@code halley.text.rounds} make a new or longer run.
 */
class RandomTextTest {
  private static final int ROUNDS = Integer.getInteger("halley.text.rounds", 2);

  private final Random random = new Random(Long.getLong("halley.text.seed", 1));

  @Test
  void portablePatternsMatchAsInJava() {
    try (Differential sql = Differential.open()) {
      createTexts(sql, () -> some(8, () -> pick("a a a b b A 1 - , é 😀 \n \r \r\n \u2028")));
      for (int round = 0; round < ROUNDS; round++) {
        List<String> calls = new ArrayList<>();
        while (calls.size() < 80) {
          String pattern = (random.nextInt(6) == 0 ? pick("(?i) (?s)") : "") + alternatives(2);
          Optional<PortableRegex> regex = PortableRegex.of(pattern);
          regex.ifPresent(portable -> calls.addAll(regexCalls(literal(pattern), portable)));
        }
        sql.check("SELECT s, " + String.join(", ", calls) + " FROM texts", Route.NATIVE);
      }
    }
  }

  @Test
  void likePatternsMatchAsInSpark() {
    try (Differential sql = Differential.open()) {
      createTexts(sql, () -> some(16, () -> pick("a a b b é % 😀")));
      for (int round = 0; round < ROUNDS; round++) {
        Supplier<String> pattern = () -> literal(some(7, () -> pick("a b ab é 😀 % % % _ \\%")));
        String tests = Stream.generate(pattern).limit(40).collect(joining(", s LIKE "));
        sql.check("SELECT s, s LIKE " + tests + " FROM texts", Route.NATIVE);
      }
    }
  }

  @Test
  void damagedJsonReadsAsInJackson() {
    try (Differential sql = Differential.open()) {
      for (int round = 0; round < ROUNDS; round++) {
        createTexts(sql, () -> random.nextBoolean() ? json(3) : damage(json(3)));
        sql.check(
            """
            SELECT s, get_json_object(s, '$.a'), get_json_object(s, '$.a.b'),
              get_json_object(s, '$[1]'), get_json_object(s, '$[0].a'),
              json_array_length(s), json_object_keys(s)
            FROM texts
            """,
            Route.NATIVE);
      }
    }
  }

  private List<String> regexCalls(String pattern, PortableRegex regex) {
    int drawn = random.nextInt(regex.groups() + 1);
    int group = drawn < 10 && regex.agreesOnGroup(drawn) ? drawn : 0;
    List<String> calls = new ArrayList<>();
    calls.add("regexp_instr(s, " + pattern + ")");
    calls.add("regexp_extract(s, " + pattern + ", " + group + ")");
    if (!regex.matchesEmpty()) {
      calls.add("regexp_replace(s, " + pattern + ", '<$" + group + ">')");
    }
    return calls;
  }

  private String alternatives(int depth) {
    String sequence =
        some(
                3,
                () ->
                    atom(depth)
                        + (random.nextBoolean() ? "" : pick("? * + ?? *? +? {2} {0,2} {1,}")))
            + (random.nextInt(4) == 0 ? pick("$ $ \\z") : "");
    return random.nextInt(4) == 0 ? sequence + "|" + alternatives(depth) : sequence;
  }

  private String atom(int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return pick("( ( (?:") + alternatives(depth - 1) + ")";
    }
    return random.nextInt(5) == 0
        ? pick("[ [^") + some(4, () -> pick("a b B - - , 1 & ^ é \\d \\S \\W \\n \\-")) + "]"
        : pick("a a a b b . \\w \\s \\D \\r \\n é 😀 - ^ ] }");
  }

  private String json(int depth) {
    int kind = depth == 0 ? 2 : random.nextInt(depth == 3 ? 2 : 4);
    Supplier<String> field = () -> pick("\"a\" 'a' \"b\" \"\\u0061\"") + ": " + json(depth - 1);
    return switch (kind) {
      case 0 -> Stream.generate(field).limit(random.nextInt(4)).collect(joining(",", "{", "}"));
      case 1 ->
          Stream.generate(() -> json(depth - 1))
              .limit(random.nextInt(4))
              .collect(joining(", ", "[", "]"));
      case 2 -> pick("null true 0 -12 -0 1.50 3e-5 " + random.nextDouble() * 1e9);
      default -> '"' + some(4, () -> pick("x é 😀 ' \\n \\\" \\ud83d \\ude00 \\u0001 \t")) + '"';
    };
  }

  private String damage(String document) {
    int at = random.nextInt(document.length());
    String inserted = some(2, () -> pick("{ } [ ] , : \" ' \\ 0 . e - + \n x"));
    return document.substring(0, at) + inserted + document.substring(at + random.nextInt(2));
  }

  private static void createTexts(Differential sql, Supplier<String> text) {
    String rows = Stream.generate(text).limit(300).map(RandomTextTest::hex).collect(joining(","));
    sql.run("DROP TABLE IF EXISTS texts");
    sql.run(
        "CREATE TABLE texts USING parquet AS SELECT string(unhex(col)) s"
            + (" FROM explode(split('" + rows + "', ','))"));
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String literal(String text) {
    return "r'" + text + "'";
  }

  /** Up to {@code most} pieces, end to end. */
  private String some(int most, Supplier<String> piece) {
    return Stream.generate(piece).limit(random.nextInt(most + 1)).collect(joining());
  }

  private String pick(String spaced) {
    String[] choices = spaced.split(" ", -1);
    return choices[random.nextInt(choices.length)];
  }
}
