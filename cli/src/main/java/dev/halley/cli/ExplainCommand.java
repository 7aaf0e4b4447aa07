package dev.halley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.cli.Statements.Statement;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.report.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = {
      "Shows what would run natively in SQL files, and why the rest would not.",
      "Statements that only declare something (SET, USE, CREATE TABLE, CREATE VIEW) run, in a throw-away catalog. No data is written."
    })
final class ExplainCommand extends Subcommand {
  @Mixin TableOptions tables = new TableOptions();
  @Mixin SparkOptions local = new SparkOptions();

  @Option(names = "--json", description = "Prints each report as one line of JSON.")
  boolean json;

  @Option(
      names = "--fail-on-fallback",
      description = "Exits with 1 if an operator of a query stays on Spark.")
  boolean failOnFallback;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Statements that end with semicolons.")
  List<Path> files = new ArrayList<>();

  private final List<String> fallbacks = new ArrayList<>();

  @Override
  protected void run(PrintWriter out) throws IOException {
    for (Path file : files) {
      if (Files.isDirectory(file) || !Files.isReadable(file)) {
        throw new CommandException("cannot read the file " + file);
      }
    }
    tables.validate();
    SparkSession spark = local.start();
    err().print(tables.register(spark));
    err().flush();
    for (Path file : files) {
      String script = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
      List<Statement> statements = Statements.split(script);
      if (statements.isEmpty()) {
        throw new CommandException(file + " holds no statement");
      }
      for (Statement statement : statements) {
        String place = file + ":" + statement.line();
        try {
          explain(spark, place, statement.sql(), out);
        } catch (Exception e) {
          throw new CommandException(place + ": " + Halley.cause(e), e);
        }
      }
    }
    if (failOnFallback && !fallbacks.isEmpty()) {
      throw new CommandException("operators stay on Spark at " + String.join(", ", fallbacks));
    }
  }

  private void explain(SparkSession spark, String place, String sql, PrintWriter out)
      throws ParseException {
    LogicalPlan plan = spark.sessionState().sqlParser().parsePlan(sql);
    if (Declarations.run(spark, plan)) {
      return;
    }
    boolean query = Statements.isQuery(spark, sql);
    List<LogicalPlan> queries = query ? List.of(plan) : Declarations.queriesIn(spark, plan);
    if (queries.isEmpty()) {
      err().println(place + ": skipped, because it holds no query and might change data");
    }
    for (LogicalPlan each : queries) {
      Report report =
          Report.of(
              spark.sessionState().executePlan(each, CommandExecutionMode.SKIP()).executedPlan());
      out.println(
          json
              ? report.toJson()
              : "== " + place + (query ? "" : " (the query that it writes)") + "\n" + report);
      if (!report.sparkOperators().isEmpty()) {
        fallbacks.add(place);
      }
    }
    Declarations.declareResult(spark, plan);
  }
}
