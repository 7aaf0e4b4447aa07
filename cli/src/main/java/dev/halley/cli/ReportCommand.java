package dev.halley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.exec.Scala;
import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.report.ReportEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.deploy.history.EventLogFileReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Ranks the root causes of a whole application's fallbacks, from its event log.")
final class ReportCommand extends Subcommand {
  private static final String REPORT = "{\"Event\":\"" + ReportEvent.class.getName() + "\"";

  @Parameters(
      paramLabel = "EVENT_LOG",
      description = "One application's log: a file, or an eventlog_v2 folder.")
  Path log = Path.of("");

  @Option(names = "--query", paramLabel = "ID", description = "Shows one query's annotated plan.")
  @Nullable Long query;

  @Option(names = "--json", description = "Prints JSON.")
  boolean json;

  private final ObjectMapper mapper = new ObjectMapper();
  private final List<QueryReport> queries = new ArrayList<>();
  private boolean isEventLog;

  @Override
  protected void run(PrintWriter out) throws IOException {
    read();
    if (query != null) {
      QueryReport found =
          queries.stream()
              .filter(each -> query != null && each.executionId() == query)
              .findFirst()
              .orElseThrow(() -> new CommandException("the log has no report of query " + query));
      out.println(json ? found.plan().toJson() : found.plan());
    } else if (json) {
      out.println(new ApplicationReport(queries).toJson());
    } else {
      out.println(new ApplicationReport(queries));
      out.print(table());
    }
  }

  private void read() throws IOException {
    if (!Files.exists(log)) {
      throw new CommandException("no such file or folder: " + log);
    }
    FileSystem files = FileSystem.getLocal(new Configuration()).getRaw();
    var reader =
        EventLogFileReader.apply(
            files, new org.apache.hadoop.fs.Path(log.toAbsolutePath().toUri()));
    if (reader.isEmpty()) {
      throw new CommandException(
          log
              + " is not one application's event log. Name a file or an eventlog_v2 folder inside it.");
    }
    for (FileStatus part : Scala.list(reader.get().listEventLogFiles())) {
      try (var lines =
          new BufferedReader(
              new InputStreamReader(
                  EventLogFileReader.openEventLog(part.getPath(), files), UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          accept(line);
        }
      } catch (IOException e) {
        // The log of an application that is running, or was killed, ends in the middle.
        String why =
            e instanceof JsonProcessingException
                ? "an event is cut short or damaged"
                : e.getMessage();
        err().println("halley: read only part of " + part.getPath().getName() + ": " + why);
      }
    }
    if (!isEventLog) {
      throw new CommandException(log + " is not a Spark event log");
    } else if (queries.isEmpty()) {
      throw new CommandException(
          "the log has no Halley reports. Run the application with spark.plugins=dev.halley.HalleyPlugin; add spark.halley.explainOnly=true for a trial.");
    }
  }

  private void accept(String line) throws JsonProcessingException {
    isEventLog |= line.startsWith("{\"Event\":");
    if (line.startsWith(REPORT)) {
      queries.add(mapper.readValue(line, ReportEvent.class).report());
    }
  }

  private TextTable table() {
    TextTable table =
        new TextTable("rrrrl", List.of("Query", "Duration", "Native", "Dispatched", "Description"));
    for (QueryReport each : queries) {
      table.add(
          List.of(
              String.valueOf(each.executionId()),
              ApplicationReport.seconds(each.millis()),
              each.plan().nativeOperators().size() + " of " + each.plan().operatorCount(),
              String.valueOf(each.plan().dispatched().size()),
              StringUtils.abbreviate(each.description().replaceAll("[\\s\\p{Cntrl}]+", " "), 60)));
    }
    return table;
  }
}
