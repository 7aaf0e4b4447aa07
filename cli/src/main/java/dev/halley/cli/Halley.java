package dev.halley.cli;

import com.google.common.base.Throwables;
import dev.halley.cli.bench.BenchCommand;
import dev.halley.cli.bench.MemoryCommand;
import dev.halley.cli.common.CommandException;
import dev.halley.testkit.Answer;
import dev.halley.testkit.QuietLog;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code halley} command. It exits with 1 when something fails, and with 2 on bad usage. */
@Command(
    name = "halley",
    description = "Runs, explains and measures Spark queries on Halley.",
    subcommands = {
      SqlCommand.class,
      ExplainCommand.class,
      ReportCommand.class,
      SupportCommand.class,
      JarCommand.class
    })
public final class Halley {
  /** The commands that need more than the Python package holds. */
  private static final List<Class<?>> OF_A_CHECKOUT =
      List.of(
          DemoCommand.class,
          CoverageCommand.class,
          FuzzCommand.class,
          BenchCommand.class,
          MemoryCommand.class,
          SoakCommand.class,
          GrowthCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--stacktrace",
      scope = ScopeType.INHERIT,
      description = "Shows where an error arose.")
  boolean stacktrace;

  public static void main(String[] args) {
    QuietLog.install();
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    Halley halley = new Halley();
    CommandLine line = new CommandLine(halley);
    if (!Boolean.getBoolean("halley.packaged")) {
      OF_A_CHECKOUT.forEach(line::addSubcommand);
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((error, args) -> badUsage(error))
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              command.getOut().flush();
              command
                  .getErr()
                  .println(
                      "halley: "
                          + (halley.stacktrace
                              ? Throwables.getStackTraceAsString(error)
                              : cause(error)));
              return 1;
            });
  }

  private static int badUsage(ParameterException error) {
    CommandLine command = error.getCommandLine();
    command.getErr().println("halley: " + error.getMessage());
    UnmatchedArgumentException.printSuggestions(error, command.getErr());
    if (command.getParent() == null) {
      command.usage(command.getErr());
    } else {
      command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    return 2;
  }

  /** What went wrong, without the plans and stack traces that Spark puts in its messages. */
  static String cause(Throwable error) {
    if (error instanceof CommandException) {
      return String.valueOf(error.getMessage());
    }
    Throwable outer = Answer.Failure.of(error).error();
    Throwable root = Throwables.getRootCause(error);
    String text = firstLine(outer);
    return text.contains(firstLine(root)) ? text : text + "\n  because: " + firstLine(root);
  }

  private static String firstLine(Throwable error) {
    String message = error.getMessage();
    return message == null
        ? error.toString()
        : message.strip().lines().findFirst().orElse("").replaceFirst(";$", "");
  }
}
