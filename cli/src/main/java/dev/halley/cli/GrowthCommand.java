package dev.halley.cli;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.report.Report;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "bench-growth",
    description =
        "Shows how Halley's planning and evaluation grow when a query is ten times larger.")
final class GrowthCommand extends Subcommand {
  private static final int ROWS = 100_000;
  private static final int ROUNDS = 3;

  private record Shape(String name, int usual, IntFunction<List<Column>> columns) {}

  private record Times(double planning, double evaluation) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("columns", 200, GrowthCommand::columns),
          new Shape("CASE branches", 500, size -> List.of(branches(size))),
          new Shape("IN items", 5000, size -> List.of(items(size))),
          new Shape("nested conditionals", 20, size -> List.of(nested(size))));

  @Mixin SparkOptions local = new SparkOptions();

  @Override
  protected void run(PrintWriter out) {
    local.settings.putIfAbsent("spark.sql.adaptive.enabled", "false");
    local.settings.putIfAbsent("spark.sql.analyzer.maxIterations", "1000");
    SparkSession spark = local.start();
    TextTable table =
        new TextTable(
            "lr", List.of("shape", "sizes", "planning ms", "growth", "evaluation ms", "growth"));
    for (Shape shape : SHAPES) {
      // The large one goes first, so that warming up does not flatter the growth.
      Times large = best(spark, shape.columns().apply(10 * shape.usual()));
      Times usual = best(spark, shape.columns().apply(shape.usual()));
      table.add(
          List.of(
              shape.name(),
              shape.usual() + ", " + 10 * shape.usual(),
              format("%.1f, %.1f", usual.planning(), large.planning()),
              format("%.1fx", large.planning() / usual.planning()),
              format("%.1f, %.1f", usual.evaluation(), large.evaluation()),
              format("%.1fx", large.evaluation() / usual.evaluation())));
    }
    out.println(table);
  }

  /** Planning starts from Spark's physical plan. Evaluation ends with batches, not rows. */
  private static Times best(SparkSession spark, List<Column> columns) {
    Dataset<?> query = spark.range(0, ROWS, 1, 1).select(columns.toArray(Column[]::new));
    Report.of(query).assertNative();
    Times best = new Times(Double.MAX_VALUE, Double.MAX_VALUE);
    for (int round = 0; round < ROUNDS; round++) {
      SparkPlan physical = (SparkPlan) query.queryExecution().sparkPlan().clone();
      long start = System.nanoTime();
      SparkPlan plan = QueryExecution.prepareExecutedPlan(spark, physical);
      long planned = System.nanoTime();
      plan.find(SparkPlan::supportsColumnar).get().executeColumnar().count();
      long ended = System.nanoTime();
      best =
          new Times(
              Math.min(best.planning(), (planned - start) / 1e6),
              Math.min(best.evaluation(), (ended - planned) / 1e6));
    }
    return best;
  }

  private static List<Column> columns(int size) {
    return IntStream.range(0, size).mapToObj(i -> col("id").plus(i).as("c" + i)).toList();
  }

  private static Column branches(int size) {
    Column branches = when(lit(false), 0);
    for (int i = 0; i < size; i++) {
      branches = branches.when(col("id").equalTo(i * 7), col("id").plus(i));
    }
    return branches.as("c");
  }

  private static Column items(int size) {
    return col("id").isin(LongStream.range(0, size).map(i -> 3 * i).boxed().toArray()).as("c");
  }

  private static Column nested(int size) {
    Column nested = col("id");
    for (int i = 0; i < size; i++) {
      nested = when(col("id").equalTo(i * 7), i).otherwise(nested.plus(1));
    }
    return nested.as("c");
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
