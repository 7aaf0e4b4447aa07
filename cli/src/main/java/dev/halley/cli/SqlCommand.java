package dev.halley.cli;

import dev.halley.cli.Statements.Statement;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.testkit.Engines;
import java.io.PrintWriter;
import java.util.List;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.classic.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description = "Runs a query over your files on Spark and on Halley, and compares the two.")
final class SqlCommand extends Subcommand {
  @Mixin TableOptions tables = new TableOptions();
  @Mixin SparkOptions local = new SparkOptions();

  @Option(names = "--rows", description = "How many rows to show (default ${DEFAULT-VALUE}).")
  int rows = 20;

  @Option(
      names = "--runs",
      description = "Runs on each engine, of which the fastest counts (default ${DEFAULT-VALUE}).")
  int runs = 2;

  @Parameters(paramLabel = "QUERY", description = "One SELECT statement.")
  String query = "";

  @Override
  protected void run(PrintWriter out) throws ParseException {
    require(rows >= 0, "--rows cannot be negative");
    require(runs >= 1, "--runs must be at least 1");
    List<Statement> statements = Statements.split(query);
    require(statements.size() == 1, "give one query, not " + statements.size());
    String sql = statements.get(0).sql();
    tables.validate();
    SparkSession spark = local.start();
    if (!Statements.isQuery(spark, sql)) {
      throw new CommandException("the statement runs more than once, so it must be a query");
    }
    out.println(Engines.withoutHalley(spark, () -> tables.register(spark)));
    Race race = new Race(spark, sql, runs);
    String verdict = race.verdict();
    out.println(spark.sql(sql).showString(rows, 0, false).stripTrailing() + "\n");
    out.println(race.report());
    out.println(verdict);
  }
}
