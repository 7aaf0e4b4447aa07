package dev.halley.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.halley.cli.bench.Protocol.Action;
import dev.halley.cli.bench.Protocol.Reply;
import dev.halley.cli.bench.Protocol.Request;
import dev.halley.cli.bench.Protocol.Setup;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.serde.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench-memory",
    description = "Measures how far the process grows under a memory limit. Linux only.")
public final class MemoryCommand extends Subcommand {
  private static final double MEBIBYTE = 1 << 20;

  /** It holds no rows, so the process then has its size without any operator's memory. */
  private static final String BASELINE = "scan";

  @Option(
      names = "--scale",
      description =
          "TPC-H's scale, or the multiple of the heavy queries' rows. Default: ${DEFAULT-VALUE}.")
  private double scale = 1;

  @Option(
      names = "--limit",
      description = "The native memory limit, in MiB. Default: ${DEFAULT-VALUE}.")
  private int limit = 192;

  @Option(names = "--cores", description = "Tasks at once. Default: ${DEFAULT-VALUE}.")
  private int cores = 2;

  @Option(names = "--partitions", description = "Of each shuffle. Default: ${DEFAULT-VALUE}.")
  private int partitions = 2;

  @Option(
      names = "--heavy",
      description =
          "Runs queries with large values, hot keys and wide rows, in place of operators that spill.")
  private boolean heavy;

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description =
          "Your own heavy queries: one statement a line, and each query below a comment with its name.")
  private @Nullable Path queries;

  @Override
  protected void run(PrintWriter out) throws IOException, InterruptedException {
    require(
        Math.min(limit, Math.min(cores, partitions)) >= 1,
        "--limit, --cores and --partitions must be at least 1");
    Script script = spills() ? Suite.SPILL.script() : Script.parse(heavyText());
    require(!script.queries().isEmpty(), "the file has no query below a comment with its name");
    double tpchScale = spills() ? scale : 0.01;
    BenchCommand.generate(Suite.SPILL.data(tpchScale), 2, err());
    Path folder = Files.createTempDirectory("halley-bench");
    try (EngineProcess spark = start(Engine.SPARK, script, tpchScale, folder);
        EngineProcess halley = start(Engine.HALLEY, script, tpchScale, folder)) {
      Turns turns = new Turns(spark, halley, folder.resolve("answer").toString());
      TextTable table = spills() ? spilling(turns, script) : heavy(turns, script);
      out.println("Every answer is Spark's. The limit is " + limit + " MiB.\n\n" + table);
    }
  }

  private boolean spills() {
    return !heavy && queries == null;
  }

  private String heavyText() throws IOException {
    return queries == null
        ? Resources.toString(Resources.getResource(Suite.class, "heavy.sql"), UTF_8)
        : Files.readString(queries);
  }

  private TextTable spilling(Turns turns, Script script) {
    TextTable table =
        new TextTable(
            "lr", List.of("after", "counted MiB", "peak MiB", "growth MiB", "growth / limit"));
    long baseline = 0;
    for (String query : script.queries().keySet()) {
      Reply reply = turns.run(query).halley();
      baseline = query.equals(BASELINE) ? reply.peakBytes() : baseline;
      long growth = reply.peakBytes() - baseline;
      table.add(
          List.of(
              query,
              size(reply.countedBytes()),
              size(reply.peakBytes()),
              size(growth),
              "%.2f".formatted(growth / MEBIBYTE / limit)));
    }
    return table;
  }

  /** Each query runs twice. Its time is that of the cheaper run, and its growth that of both. */
  private TextTable heavy(Turns turns, Script script) {
    TextTable table =
        new TextTable(
            "lr",
            List.of(
                "query",
                "Spark CPU s",
                "Halley CPU s",
                "Spark growth MiB",
                "growth MiB",
                "kept MiB"));
    Turn before = turns.rest();
    for (String query : script.queries().keySet()) {
      Turn first = turns.run(query);
      Turn second = turns.run(query);
      Turn after = turns.rest();
      table.add(
          List.of(
              query,
              time(first.spark(), second.spark()),
              time(first.halley(), second.halley()),
              size(second.spark().peakBytes() - before.spark().peakBytes()),
              size(second.halley().peakBytes() - before.halley().peakBytes()),
              size(after.halley().peakBytes() - before.halley().peakBytes())));
      before = after;
    }
    return table;
  }

  private static String time(Reply first, Reply second) {
    return "%.2f".formatted(Math.min(first.processorSeconds(), second.processorSeconds()));
  }

  private static String size(long bytes) {
    return String.valueOf(Math.round(bytes / MEBIBYTE));
  }

  private EngineProcess start(Engine engine, Script script, double tpchScale, Path folder)
      throws IOException, InterruptedException {
    // Where times are compared, the heaps are equal.
    String heap = engine == Engine.HALLEY && spills() ? "1g" : "4g";
    Map<String, String> settings = new HashMap<>(engine.settings(heap));
    settings.put("spark.sql.shuffle.partitions", String.valueOf(partitions));
    settings.put(Settings.MEMORY.key(), limit + "m");
    settings.put("spark.bench.scale", String.valueOf(scale));
    EngineProcess process = EngineProcess.ofJvm(engine, List.of(), heap, List.of(), folder);
    String data = Suite.SPILL.data(tpchScale).folder().toString();
    process.ask(new Setup(engine, Suite.SPILL, script, tpchScale, data, cores, settings));
    return process;
  }

  private record Turn(Reply spark, Reply halley) {}

  private record Turns(EngineProcess spark, EngineProcess halley, String answerFile) {
    Turn run(String query) {
      Turn turn = new Turn(ask(spark, Action.RUN, query), ask(halley, Action.RUN, query));
      ask(spark, Action.CHECK, query);
      return turn;
    }

    /** Finds the resident bytes of each process. */
    Turn rest() {
      return new Turn(ask(spark, Action.REST, ""), ask(halley, Action.REST, ""));
    }

    private Reply ask(EngineProcess engine, Action action, String query) {
      Reply reply = engine.ask(new Request(action, query, answerFile));
      if (!reply.problem().isEmpty()) {
        throw new CommandException(query + ": " + reply.problem());
      }
      return reply;
    }
  }
}
