package dev.halley.tests;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A query for {@link FaultJob}: a chain of steps over rows of a unique key {@code k} and a value
 * {@code x}. What a step draws goes into the value, so the result shows the order that it saw.
 */
record FaultQuery(List<Step> steps) {
  static final String[] TABLES = {
    "CREATE TABLE lefts USING parquet AS SELECT id * 7919 % 4001 AS k, id AS x FROM range(0, 4000, 1, 4)",
    "CREATE TABLE rights USING parquet AS SELECT id * 104729 % 4507 + 200 AS k, id AS y FROM range(0, 3900, 1, 3)"
  };

  enum Role {
    EXCHANGE,
    OPERATOR,
    /** Its result depends on the order and the partition of each row. */
    DRAW,
    /** It drops the key, so nothing can follow. */
    END
  }

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  enum Step {
    HASH(Role.EXCHANGE, rows -> rows.repartition(5, col("k"))),
    HASH_OF_VALUE(Role.EXCHANGE, rows -> rows.repartition(col("x"))),
    RANGE(Role.EXCHANGE, rows -> rows.repartitionByRange(4, col("k"))),
    ROUND_ROBIN(Role.EXCHANGE, rows -> rows.repartition(5)),
    SINGLE(Role.EXCHANGE, rows -> rows.repartition(1)),
    REBALANCE(Role.EXCHANGE, rows -> rows.hint("rebalance")),
    BROADCAST(Role.EXCHANGE, rows -> join(rows, "broadcast", "left")),

    INNER_JOIN(Role.OPERATOR, rows -> join(rows, "merge", "inner")),
    LEFT_JOIN(Role.OPERATOR, rows -> join(rows, "merge", "left")),
    RIGHT_JOIN(Role.OPERATOR, rows -> join(rows, "merge", "right")),
    FULL_JOIN(Role.OPERATOR, rows -> join(rows, "merge", "full")),
    SEMI_JOIN(Role.OPERATOR, rows -> rows.join(rights(rows), "k", "semi")),
    HASH_JOIN(Role.OPERATOR, rows -> join(rows, "shuffle_hash", "full")),
    SUM(Role.OPERATOR, rows -> rows.groupBy("k").agg(expr("sum(x) AS x"))),
    COARSE_SUM(
        Role.OPERATOR, rows -> rows.groupBy(expr("k div 2 AS k")).agg(expr("sum(int(x)) AS x"))),
    DISTINCT_COUNT(
        Role.OPERATOR, rows -> rows.groupBy("k").agg(expr("count(DISTINCT x) + max(x) AS x"))),
    LIST(Role.OPERATOR, rows -> rows.groupBy("k").agg(expr("collect_list(x)[0] AS x"))),
    WINDOW(Role.OPERATOR, rows -> mix(rows, "row_number() OVER (PARTITION BY k % 9 ORDER BY k)")),
    RANK(Role.OPERATOR, rows -> mix(rows, "rank() OVER (PARTITION BY k ORDER BY x)")),
    SORT(Role.OPERATOR, rows -> rows.sortWithinPartitions("k")),
    PIVOT(
        Role.OPERATOR,
        rows ->
            rows.groupBy(expr("k div 2 AS k"))
                .pivot(expr("k % 2"), List.<Object>of(0L, 1L))
                .max("x")
                .selectExpr("k", "bigint(hash(`0`, `1`)) AS x")),
    MODE(
        Role.OPERATOR,
        rows -> rows.groupBy(expr("k div 4 AS k")).agg(expr("mode(x % 3, true) AS x"))),
    EXCEPT_ALL(Role.OPERATOR, rows -> rows.exceptAll(rights(rows))),
    PRODUCT(Role.OPERATOR, rows -> loop(rows, "shuffle_replicate_nl", "inner")),
    NESTED_LOOP(Role.OPERATOR, rows -> loop(rows, "broadcast", "full")),
    ROLLUP(Role.OPERATOR, rows -> rows.rollup(col("k")).agg(expr("max(x) AS x"))),

    RANDOM_KEY(Role.DRAW, rows -> mix(rows, "rand(1)").repartition(8, col("x"))),
    ROW_NUMBERS(
        Role.DRAW, rows -> mix(rows, "monotonically_increasing_id()").repartition(6, col("x"))),
    SAMPLE(Role.DRAW, rows -> rows.sample(0.7, 3).repartition(6, col("k"))),
    RESAMPLE(Role.DRAW, rows -> rows.sample(true, 1.5, 3).groupBy("k").agg(expr("count(*) AS x"))),
    WINDOW_TIES(
        Role.DRAW,
        rows ->
            mix(
                rows,
                "row_number() OVER (PARTITION BY k ORDER BY x % 2) + lag(k, 1, 0) OVER (PARTITION BY spark_partition_id() ORDER BY x % 2)")),

    ZEROS(Role.END, rows -> rows.selectExpr("(x % 2 - 0.5D) * 0D").repartition(7)),
    NO_COLUMNS(Role.END, rows -> rows.select().repartition(7).selectExpr("1"));

    private final Role role;
    private final UnaryOperator<Dataset<Row>> apply;

    Step(Role role, UnaryOperator<Dataset<Row>> apply) {
      this.role = role;
      this.apply = apply;
    }
  }

  static FaultQuery of(Step... steps) {
    return new FaultQuery(List.of(steps));
  }

  static FaultQuery draw(Random random) {
    List<Step> steps = new ArrayList<>();
    for (int rounds = 1 + random.nextInt(2); rounds > 0; rounds--) {
      add(steps, Role.EXCHANGE, 0.7, random);
      add(steps, Role.OPERATOR, 1, random);
      add(steps, Role.OPERATOR, 0.5, random);
      add(steps, Role.DRAW, 0.6, random);
    }
    FaultQuery query = new FaultQuery(List.copyOf(steps));
    add(steps, Role.END, 0.15, random);
    // An end would hide a draw that Spark does not repeat, though a retry still loses its rows.
    return query.draws() ? query : new FaultQuery(steps);
  }

  private static void add(List<Step> steps, Role role, double chance, Random random) {
    List<Step> choices = Arrays.stream(Step.values()).filter(step -> step.role == role).toList();
    if (random.nextDouble() < chance) {
      steps.add(choices.get(random.nextInt(choices.size())));
    }
  }

  boolean draws() {
    return steps.stream().anyMatch(step -> step.role == Role.DRAW);
  }

  Dataset<Row> on(SparkSession spark) {
    Dataset<Row> rows = spark.table("lefts");
    for (Step step : steps) {
      rows = step.apply.apply(rows);
    }
    return rows;
  }

  private static Dataset<Row> rights(Dataset<Row> rows) {
    return rows.sparkSession().table("rights");
  }

  private static Dataset<Row> join(Dataset<Row> rows, String strategy, String kind) {
    return mix(rows.join(rights(rows).hint(strategy), "k", kind), "y");
  }

  /** Each key is in one of the ranges, and the last range holds none. */
  private static Dataset<Row> loop(Dataset<Row> rows, String strategy, String kind) {
    Dataset<?> ranges = rows.sparkSession().range(0, 8000, 2000, 2).hint(strategy);
    Dataset<Row> joined = rows.join(ranges, expr("k >= id AND k < id + 2000"), kind);
    return mix(joined.withColumn("k", expr("coalesce(k, id + 9000)")), "id");
  }

  private static Dataset<Row> mix(Dataset<Row> rows, String value) {
    return rows.selectExpr("k", "shiftright(bigint(hash(x, " + value + ")), 2) AS x");
  }
}
