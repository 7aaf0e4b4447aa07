package dev.halley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.ui.SinglePage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = {
      "Ranks the root causes of a whole application's fallbacks, from its event log.",
      "If it ran without Halley, estimates what would run natively."
    })
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "EVENT_LOG",
      description = "One application's log: a file, or an eventlog_v2 folder.")
  Path log = Path.of("");

  @Option(names = "--query", paramLabel = "ID", description = "Shows one query's annotated plan.")
  @Nullable Long query;

  @Option(names = "--json", description = "Prints JSON.")
  boolean json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also writes the report as one self-contained page.")
  @Nullable Path html;

  @Override
  protected void run(PrintWriter out) throws IOException {
    if (html != null
        && Files.exists(html)
        && Files.exists(log)
        && html.toRealPath().startsWith(log.toRealPath())) {
      throw new CommandException("the page would overwrite the event log " + html);
    }
    ApplicationReport application = new EventLog(log, err()).read();
    if (query != null) {
      QueryReport found =
          application.queries().stream()
              .filter(each -> query != null && each.executionId() == query)
              .findFirst()
              .orElseThrow(() -> new CommandException("the log has no report of query " + query));
      out.println(json ? found.plan().toJson() : application.details(found));
    } else if (json) {
      out.println(application.toJson());
    } else {
      out.println(application);
      out.print(table(application.ownQueries()));
    }
    if (html != null) {
      write(html, SinglePage.of(application, "Halley's report on " + log.getFileName()));
    }
  }

  private static void write(Path file, String page) {
    try {
      Files.write(file, page.getBytes(UTF_8));
    } catch (IOException e) {
      throw new CommandException("cannot write the page: " + e, e);
    }
  }

  private static TextTable table(List<QueryReport> queries) {
    TextTable table =
        new TextTable(
            "rlrrrl",
            List.of("Query", "Status", "Duration", "Native", "Dispatched", "Description"));
    for (QueryReport each : queries) {
      table.add(
          List.of(
              String.valueOf(each.executionId()),
              ApplicationReport.name(each.status()),
              ApplicationReport.seconds(each.millis()),
              each.plan().nativeOperators().size() + " of " + each.plan().operatorCount(),
              String.valueOf(each.plan().dispatched().size()),
              ApplicationReport.title(each)));
    }
    return table;
  }
}
