package dev.halley.cli;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.SerdeKey;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    List<SerdeKey> keys =
        builtins.exists(name)
            ? builtins.nodesOf(name)
            : Registry.get().functions().stream()
                .filter(serde -> serde.getClassName().equalsIgnoreCase(name))
                .map(FunctionSerde::key)
                .toList();
    if (keys.isEmpty()) {
      throw new CommandException(
          "Spark has no function " + function + ". Did you mean " + builtins.nearest(name) + "?");
    }
    TypeTables tables = new TypeTables();
    for (SerdeKey key : keys) {
      Optional<FunctionSerde<?>> serde =
          serde(key).or(() -> serde(new SerdeKey(key.nodeClass(), "", "")));
      if (serde.isPresent()) {
        out.println(name + " is planned as " + serde.get().getClassName() + ".\n");
        out.println(tables.describe(serde.get()));
      } else {
        String node = key.method().isEmpty() ? key.nodeClass() : key.target() + "." + key.method();
        out.println(
            name
                + " is planned as "
                + node
                + ", which has no serde, so an operator that evaluates it stays on Spark.\n");
      }
    }
  }

  private static Optional<FunctionSerde<?>> serde(SerdeKey key) {
    return Registry.get().functions().stream().filter(each -> each.key().equals(key)).findFirst();
  }
}
