package dev.halley.cli;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "support",
    description = "Shows the types that a function's serde, its kernels and the dispatcher take.")
final class SupportCommand extends Subcommand {
  @Parameters(
      paramLabel = "FUNCTION",
      description = "A SQL function or operator, or a Catalyst class.")
  String function = "";

  @Override
  protected void run(PrintWriter out) throws IOException {
    BuiltinFunctions builtins = new BuiltinFunctions();
    String name = function.toLowerCase(Locale.ROOT);
    List<FunctionSerde<?>> serdes =
        builtins.exists(name)
            ? builtins.serdesOf(name)
            : Registry.get().functions().stream()
                .filter(serde -> serde.getClassName().equalsIgnoreCase(name))
                .toList();
    if (serdes.isEmpty() && !builtins.exists(name)) {
      throw new CommandException(
          "Spark has no function " + function + ". Did you mean " + builtins.nearest(name) + "?");
    } else if (serdes.isEmpty()) {
      out.println(
          "No example of "
              + name
              + " is planned as an expression that Halley knows. Spark may turn it into a constant or an operator: try your query with `halley explain`.");
    }
    TypeTables tables = new TypeTables();
    for (FunctionSerde<?> serde : serdes) {
      out.println(name + " is planned as " + serde.getClassName() + ".\n");
      out.println(tables.describe(serde));
    }
  }
}
