package dev.halley.cli;

import static java.util.stream.Collectors.joining;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.serde.Reason;
import dev.halley.testkit.fuzz.Coverage;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "coverage",
    description =
        "Runs the documented examples of Spark's scalar functions, and counts where they ran.")
final class CoverageCommand extends Subcommand {
  @Mixin SparkOptions local = new SparkOptions();

  @Option(names = "--all", description = "Lists every function, not only those that stay on Spark.")
  boolean all;

  @Override
  protected void run(PrintWriter out) {
    Coverage coverage = Coverage.measure(local.start());
    TextTable table = new TextTable("l", List.of("Function", "Runs on", "Reason"));
    for (Coverage.Function function : coverage.functions()) {
      Coverage.Route route = function.route();
      if (all || route == Coverage.Route.SPARK || route == Coverage.Route.UNTRIED) {
        String reasons = function.reasons().stream().map(Reason::message).collect(joining("; "));
        table.add(List.of(function.name(), route.name().toLowerCase(Locale.ROOT), reasons));
      }
    }
    out.println(table);
    out.printf(
        "%d of %d scalar functions keep their operator native.%n",
        coverage.keptNative(), coverage.functions().size());
    out.printf("%d run on native kernels, not counting aliases.%n", coverage.onKernels());
    coverage.differences().forEach(difference -> out.println("\n" + difference));
    if (!coverage.differences().isEmpty()) {
      throw new CommandException("Halley differs from Spark on the examples above");
    }
  }
}
