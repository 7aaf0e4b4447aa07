package dev.halley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halley.cli.common.CommandException;
import dev.halley.exec.Scala;
import dev.halley.report.ApplicationReport;
import dev.halley.report.Estimate;
import dev.halley.report.QueryReport;
import dev.halley.report.ReportEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.deploy.history.EventLogFileReader;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.util.JsonProtocol;

/** Reads the reports in one application's event log, or estimates them if it has none. */
final class EventLog {
  private static final Pattern EVENT = Pattern.compile("\\{\"Event\":\"([\\w.$]+)\"");

  /** All that an estimate needs. Most of a log is about tasks, which take long to parse. */
  private static final Pattern WANTED =
      Pattern.compile(
          ".*SparkListener(EnvironmentUpdate|Stage(Submitted|Completed)|SQLExecution(Start|End)|SQLAdaptiveExecutionUpdate)");

  private static final Pattern COMPRESSED =
      Pattern.compile("\\.(lz4|lzf|snappy|zstd)(\\.inprogress|\\.compact)?$");

  private final Path log;
  private final PrintWriter warnings;
  private final FileSystem files;

  private interface Events {
    void accept(String name, String json) throws IOException;
  }

  EventLog(Path log, PrintWriter warnings) throws IOException {
    this.log = log;
    this.warnings = warnings;
    files = FileSystem.getLocal(new Configuration()).getRaw();
  }

  ApplicationReport read() {
    ObjectMapper mapper = new ObjectMapper();
    List<QueryReport> queries = new ArrayList<>();
    List<String> damage =
        scan(
            (name, json) -> {
              if (name.equals(ReportEvent.class.getName())) {
                queries.add(mapper.readValue(json, ReportEvent.class).report());
              }
            });
    ApplicationReport report = new ApplicationReport(queries, false);
    if (queries.isEmpty()) {
      Estimate estimate = new Estimate();
      ReplayListenerBus bus = new ReplayListenerBus();
      damage =
          scan(
              (name, json) -> {
                if (WANTED.matcher(name).matches()) {
                  bus.doPostEvent(estimate, JsonProtocol.sparkEventFromJson(json));
                }
              });
      report = estimate.report();
    }
    damage.forEach(warnings::println);
    if (report.queries().isEmpty()) {
      throw new CommandException(
          "no SQL or DataFrame query ends in this log, and Halley runs only those");
    }
    return report;
  }

  /** Returns a warning for each file that could not be read to its end. */
  private List<String> scan(Events events) {
    List<String> damage = new ArrayList<>();
    boolean isEventLog = false;
    for (FileStatus part : parts()) {
      try (var lines = new BufferedReader(new InputStreamReader(open(part), UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          Matcher event = EVENT.matcher(line);
          if (event.lookingAt()) {
            isEventLog = true;
            events.accept(event.group(1), line);
          }
        }
      } catch (IOException e) {
        // The log of an application that is running, or was killed, ends in the middle.
        String why =
            e instanceof JsonProcessingException
                ? "an event is cut short or damaged"
                : e.getMessage();
        damage.add("halley: read only part of " + part.getPath().getName() + ": " + why);
      }
    }
    if (!isEventLog) {
      damage.forEach(warnings::println);
      throw new CommandException(log + " is not a Spark event log");
    }
    return damage;
  }

  /** Spark would take any other suffix, such as that of events.json, for an unknown codec. */
  private InputStream open(FileStatus part) throws IOException {
    return COMPRESSED.matcher(part.getPath().getName()).find()
        ? EventLogFileReader.openEventLog(part.getPath(), files)
        : files.open(part.getPath());
  }

  private List<FileStatus> parts() {
    if (!Files.exists(log)) {
      throw new CommandException("no such file or folder: " + log);
    }
    var reader =
        EventLogFileReader.apply(
            files, new org.apache.hadoop.fs.Path(log.toAbsolutePath().toUri()));
    if (reader.isEmpty()) {
      throw new CommandException(
          log
              + " is not one application's event log. Name a file or an eventlog_v2 folder inside it.");
    }
    return Scala.list(reader.get().listEventLogFiles());
  }
}
