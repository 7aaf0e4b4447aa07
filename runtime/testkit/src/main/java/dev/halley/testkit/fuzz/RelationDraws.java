package dev.halley.testkit.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws whole queries, with expressions that can fail, that are random, or that see the order. */
final class RelationDraws {
  /** {@code b} is zero, and {@code s} is no number, in rows that other columns single out. */
  private static final String ROWS =
      " AS SELECT int(nullif(id * 7 %% 11, 3)) AS k, int(id) AS a, int(id div 8 %% 3) AS b,"
          + " if(id div 8 %% 3 = 0, 'none', nullif(string(id %% 9), '4')) AS s FROM range(0, %d, 1, %d)";

  /** Most rows have one key, and a few have a long string. */
  private static final String HEAVY_ROWS =
      " AS SELECT int(nullif(if(id %% 5 = 0, id * 7 %% 11, 1), 3)) AS k, int(id) AS a, int(id div 8 %% 3) AS b,"
          + " if(id div 8 %% 3 = 0, 'none', lpad(id %% 9, if(id %% 3 = 0, 150000, 1), '0')) AS s FROM range(0, %d, 1, %d)";

  private static final List<String> HEAVY_VALUES =
      List.of(
          "size(filter({long}, x -> x % 3 = b))",
          "transform(array({long}), v -> array_max(transform(slice(v, 1, 300), (x, i) -> x + v[i * 2])))[0] % 50",
          "if(exists({long}, x -> x = a * 400), 1, 2)",
          "array_max(array_repeat(a, 20000))",
          "array_max(array_insert(array(b), 20000, a))",
          "length(repeat(s || a, if(length(s) < 9, 30000, 1))) % 7");

  /** Each carries a long array past an operator. */
  private static final List<String> HEAVY_OPERATORS =
      List.of(
          "SELECT k, v[x % 7] AS a, b, s FROM (SELECT *, {long} AS v FROM $0) LATERAL VIEW OUTER explode(slice(v, 1, b)) AS x",
          "SELECT /*+ {hint} */ l.k, r.v[l.a % 7] AS a, l.b, l.s FROM $0 l {kind} JOIN (SELECT *, {long} AS v FROM $1) r ON {on}",
          "SELECT /*+ {hint} */ r.k, hash(l.v) % 50 AS a, r.b, r.s FROM (SELECT *, {long} AS v FROM $0) l {kind} JOIN $1 r ON {on} AND array_contains(l.v, r.a)",
          "SELECT k, v[b] AS a, b, s FROM (SELECT /*+ REPARTITION(300, a) */ *, {long} AS v FROM $0)",
          "SELECT k, v[b] AS a, b, s FROM (SELECT *, {long} AS v FROM $0 ORDER BY k, a, b, s OFFSET 1)",
          "SELECT k, v[b] + n AS a, b, s FROM (SELECT *, rank() OVER (PARTITION BY k ORDER BY b) AS n FROM (SELECT *, {long} AS v FROM $0))",
          "SELECT k, v[b] AS a, b, s FROM (SELECT *, {long} AS v FROM $0) TABLESAMPLE (60 PERCENT) REPEATABLE ({n})",
          "SELECT k, v[b] AS a, b, s FROM $0 LATERAL VIEW stack(2, {long}, array(a, a, a)) AS v",
          "SELECT /*+ {loop} */ l.k, r.v[l.a % 7] AS a, l.b, l.s FROM $0 l {kind} JOIN (SELECT *, {long} AS v FROM $1 WHERE a < 30) r ON l.a + 1 BETWEEN r.a AND r.a + 1",
          "SELECT k, max({long})[9] AS a, b, max(s) AS s FROM $0 GROUP BY k, b, a % 5");

  private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");

  private static final Map<String, List<String>> GRAMMAR =
      Map.ofEntries(
          Map.entry(
              "table",
              List.of(
                  "plain", "plain", "groups", "groups", "parted", "buckets", "text", "columns")),
          Map.entry(
              "long", List.of("sequence(a, a + 30000)", "sequence(a, a + if(b = 1, 40000, 700))")),
          Map.entry("n", List.of("1", "2", "3", "5", "9")),
          Map.entry(
              "value",
              List.of(
                  "a",
                  "a",
                  "k",
                  "a % {n}",
                  "int(60 div b)",
                  "int(60 div b)",
                  "CAST(s AS INT)",
                  "if({test}, {value}, {n})",
                  "coalesce(k, {value})",
                  "int(rand({n}) * 100)",
                  "int(monotonically_increasing_id() % 97)",
                  "int(hypot(a, 8)) % 50",
                  "aggregate(array(a, b), 0, (x, y) -> x + y)",
                  "aggregate(array(k, b), a, (x, y) -> x + int(60 div y))",
                  "aggregate(array(a, b), 0, (x, y) -> y - x)")),
          Map.entry(
              "test",
              List.of(
                  "b > 0",
                  "b <> 0",
                  "k IS NOT NULL",
                  "k < {n}",
                  "a % {n} = 0",
                  "s <> 'none'",
                  "a > {n}",
                  "60 div b > {n}",
                  "CAST(s AS INT) > 1",
                  "rand({n}) < 0.7",
                  "({test} OR {test})",
                  "exists(array(a, k), x -> x > {n})")),
          Map.entry(
              "tests",
              List.of(
                  "{test}", "{test} AND {tests}", "b > 0 AND {tests}", "{tests} AND s <> 'none'")),
          Map.entry(
              "total",
              List.of(
                  "sum(a)",
                  "count(*)",
                  "count(DISTINCT b)",
                  "max(a) div max(b)",
                  "sum(a) div sum(b)",
                  "first(a)",
                  "last(k, true)",
                  "hash(collect_list(a)) % 100",
                  "hash(sum(1D / (a + 1))) % 100",
                  "max_by(a, b)",
                  "mode(a % 5, true)",
                  "hash(listagg(s, '-')) % 100",
                  "hash(listagg(a) WITHIN GROUP (ORDER BY b DESC, 60 div (a + 1))) % 100",
                  "CAST(max(s) AS INT)")),
          Map.entry(
              "over",
              List.of(
                  "row_number() OVER (PARTITION BY b ORDER BY k)",
                  "rank() OVER (PARTITION BY k ORDER BY b)",
                  "lag(a) OVER (PARTITION BY k ORDER BY b)",
                  "sum(a) OVER (PARTITION BY k)",
                  "sum(if(k = 10, 9223372036854775807, a)) OVER (PARTITION BY k) % 100",
                  "sum(a) OVER (PARTITION BY b ORDER BY k ROWS {n} PRECEDING)")),
          Map.entry(
              "hint",
              List.of(
                  "BROADCAST(r)",
                  "BROADCAST(l)",
                  "MERGE(r)",
                  "MERGE(r)",
                  "SHUFFLE_HASH(r)",
                  "SHUFFLE_HASH(l)")),
          Map.entry(
              "on",
              List.of(
                  "l.k = r.k AND l.a % 3 = r.b",
                  "l.a = r.a", "l.a = r.a", "l.b = r.b AND l.a = r.k", "l.a = r.k AND l.a > r.b")),
          Map.entry("loop", List.of("BROADCAST(r)", "BROADCAST(l)", "SHUFFLE_REPLICATE_NL(r)")),
          Map.entry(
              "near",
              List.of(
                  "l.a BETWEEN r.a AND r.a + r.b",
                  "abs(l.a - r.a) < 1 AND l.b >= r.k",
                  "abs(l.a - r.a) < 2 AND 60 div (l.b + r.b) > 20")),
          Map.entry("kind", List.of("INNER", "INNER", "LEFT", "RIGHT", "FULL")),
          Map.entry(
              "source",
              List.of(
                  "{table}",
                  "{table}",
                  "{table}",
                  "{table}",
                  "{table} WHERE {guard} AND {risk}",
                  "groups WHERE {risk} AND {guard}")),
          Map.entry(
              "risk",
              List.of(
                  "60 div b > {n}",
                  "CAST(s AS INT) > 1",
                  "60 div (a % 11 - 2) < 9",
                  "rand({n}) < 0.7")),
          Map.entry("one", List.of("max(u) FROM c", "u FROM c LIMIT 1", "u FROM c WHERE a = {n}")),
          Map.entry("guard", List.of("b <> 0", "s <> 'none'", "k IS NOT NULL")));

  private static final List<String> OPERATORS =
      List.of(
          "SELECT k, {value} AS a, b, s FROM $0",
          "SELECT k, {value} AS a, b, s FROM $0",
          "SELECT * FROM $0 WHERE {tests}",
          "SELECT * FROM $0 WHERE {tests}",
          "SELECT k, int({total}) AS a, int(sum(b)) AS b, min(s) AS s FROM $0 GROUP BY k",
          "SELECT k, int({total}) AS a, int(sum(b)) AS b, 'x' AS s FROM $0 GROUP BY k, a % 4 HAVING sum(b) > 0",
          "SELECT k, int({total}) AS a, b, 'x' AS s FROM $0 GROUP BY GROUPING SETS ((k, b), (b), ())",
          "SELECT k, int({over}) AS a, b, s FROM $0",
          "SELECT k, a, b, s FROM (SELECT *, {over} AS n FROM $0) WHERE n <= {n}",
          "SELECT k, x AS a, b, s FROM $0 LATERAL VIEW explode(slice(array(a, k), 1, coalesce(b % 3, 0))) AS x",
          "SELECT * FROM $0 UNION ALL SELECT * FROM $1",
          "SELECT DISTINCT k, a % 3 AS a, b, s FROM $0",
          "SELECT /*+ {hint} */ coalesce(l.k, r.k) AS k, coalesce(l.a, r.a) AS a, coalesce(r.b, l.b) AS b, l.s FROM $0 l {kind} JOIN $1 r ON {on}",
          "SELECT /*+ {hint} */ l.k, l.a, r.b, r.s FROM $0 l JOIN (SELECT * FROM $1 WHERE b > 0 AND a < 12) r ON l.b = r.b AND l.k = r.k",
          "SELECT /*+ MERGE(r) */ l.* FROM $0 l {kind} JOIN (SELECT * FROM $1 WHERE a < {n}) r ON l.k = r.k",
          "SELECT /*+ MERGE(r) */ l.k, r.a, l.b, l.s FROM $0 l JOIN $1 r ON l.k = r.k AND (l.a + r.a) div (l.k - 10) < -9",
          // The sort hides the join's order, so the table's shuffle may wait for the other side's
          // keys.
          "SELECT /*+ MERGE(r) */ r.k, l.a, r.b, l.s FROM {table} l {kind} JOIN (SELECT * FROM $0 WHERE a < {n}) r ON {on} ORDER BY 1, 2, 3, 4 LIMIT 500",
          "SELECT /*+ {hint} */ * FROM $0 l SEMI JOIN $1 r ON {on}",
          "SELECT /*+ {hint} */ * FROM $0 l ANTI JOIN $1 r ON {on}",
          "SELECT l.* FROM $0 l JOIN (SELECT * FROM $1 LIMIT 2) r ON l.b > r.b",
          "SELECT /*+ {loop} */ coalesce(l.k, r.k) AS k, coalesce(l.a, r.a) AS a, coalesce(r.b, l.b) AS b, l.s FROM $0 l {kind} JOIN $1 r ON {near}",
          "SELECT /*+ {loop} */ * FROM $0 l SEMI JOIN $1 r ON {near}",
          "SELECT /*+ {loop} */ * FROM $0 l ANTI JOIN $1 r ON {near}",
          "SELECT k, int(coalesce(`0`, -`1`)) AS a, int(coalesce(`null`, `2`) % 3) AS b, s FROM (SELECT k, a, b, s FROM $0) PIVOT (sum(a) FOR b IN (0, 1, 2, NULL))",
          "SELECT k, x AS a, y AS b, s FROM $0 LATERAL VIEW stack(2, {value}, b, k) AS x, y",
          "SELECT k, a % 3 AS a, b, 'x' AS s FROM $0 EXCEPT ALL SELECT k, a % 2, b, 'x' FROM $1",
          "SELECT k, a % 3 AS a, b, s FROM $0 INTERSECT ALL SELECT k, a % 3, b, s FROM $1",
          "SELECT * FROM $0 WHERE k IN (SELECT b FROM $1) OR a NOT IN (SELECT k FROM $1)",
          "SELECT * FROM $0 WHERE a > (SELECT min(a) + {n} FROM $1)",
          "WITH c AS (SELECT *, java_method('java.util.UUID', 'randomUUID') AS u FROM $0)"
              + " SELECT 1 AS k, int(count(*)) AS a, 1 AS b, 'x' AS s FROM c WHERE u = (SELECT {one})",
          // Spark prunes only by keys that it takes for deterministic, as it does a salted cipher.
          "SELECT * FROM $0 UNION ALL SELECT /*+ BROADCAST(r) */ 1, 1, 1, 'x' FROM days l JOIN (SELECT a FROM {table} WHERE a < 24"
              + " ORDER BY aes_encrypt(string(a), 'sixteen letters.') LIMIT 1) r ON l.a = r.a",
          "SELECT * FROM $0 LIMIT {n}0",
          "SELECT * FROM $0 LIMIT {n}0 OFFSET {n}",
          "SELECT * FROM $0 ORDER BY k, a, b, s LIMIT {n}0",
          "SELECT * FROM $0 SORT BY b, k",
          "SELECT * FROM $0 TABLESAMPLE (60 PERCENT) REPEATABLE ({n})",
          "SELECT /*+ REPARTITION(3) */ * FROM $0",
          "SELECT /*+ REPARTITION(2, b) */ * FROM $0",
          "SELECT /*+ COALESCE(1) */ * FROM $0");

  private final Dice dice;

  private final boolean heavy;

  /** A {@code heavy} draw has large values and hot keys. */
  RelationDraws(Dice dice, boolean heavy) {
    this.dice = dice;
    this.heavy = heavy;
  }

  /** The statements that make the tables. */
  List<String> tables() {
    return tables(heavy ? HEAVY_ROWS : ROWS);
  }

  private static List<String> tables(String rows) {
    return List.of(
        "CREATE TABLE plain USING parquet" + rows.formatted(60, 2),
        "CREATE TABLE groups USING parquet OPTIONS (`parquet.block.row.count.limit` 8)"
            + rows.formatted(48, 1),
        "CREATE TABLE parted USING parquet PARTITIONED BY (b)" + rows.formatted(40, 1),
        "CREATE TABLE buckets USING parquet CLUSTERED BY (k) SORTED BY (k) INTO 3 BUCKETS"
            + rows.formatted(40, 1),
        "CREATE TABLE days USING parquet PARTITIONED BY (a)" + rows.formatted(24, 1),
        "CREATE TABLE text USING csv" + rows.formatted(30, 2),
        "CREATE TABLE columns USING orc" + rows.formatted(30, 1));
  }

  /** A relation with this many operators on its longest path. */
  Relation next(int depth) {
    if (depth == 0) {
      return new Relation(fill("SELECT k, a, b, s FROM {source}"), List.of());
    }
    String template = fill(dice.pick(heavy && dice.oneIn(2) ? HEAVY_OPERATORS : OPERATORS));
    List<Relation> inputs = new ArrayList<>(List.of(next(depth - 1)));
    if (template.contains("$1")) {
      inputs.add(dice.oneIn(5) ? inputs.get(0) : next(dice.nextInt(Math.min(depth, 2))));
    }
    return new Relation(template, inputs);
  }

  private String fill(String template) {
    return HOLE.matcher(template)
        .replaceAll(hole -> Matcher.quoteReplacement(fill(dice.pick(choices(hole.group(1))))));
  }

  private List<String> choices(String hole) {
    return heavy && hole.equals("value") && dice.oneIn(2)
        ? HEAVY_VALUES
        : GRAMMAR.getOrDefault(hole, List.of());
  }
}
