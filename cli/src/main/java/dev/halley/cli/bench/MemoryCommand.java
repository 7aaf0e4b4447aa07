package dev.halley.cli.bench;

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
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "bench-memory",
    description = "Measures how far the process grows while operators spill. Linux only.")
public final class MemoryCommand extends Subcommand {
  private static final String HEAP = "1g";
  private static final double MEBIBYTE = 1 << 20;

  /** It holds no rows, so the process then has its size without any operator's memory. */
  private static final String BASELINE = "scan";

  @Option(names = "--scale", description = "TPC-H's scale. Default: ${DEFAULT-VALUE}.")
  private double scale = 1;

  @Option(
      names = "--limit",
      description = "The native memory limit, in MiB. Default: ${DEFAULT-VALUE}.")
  private int limit = 96;

  @Override
  protected void run(PrintWriter out) throws IOException, InterruptedException {
    require(limit >= 1, "--limit must be at least 1");
    BenchCommand.generate(Suite.SPILL.data(scale), 2, err());
    Path folder = Files.createTempDirectory("halley-bench");
    TextTable table =
        new TextTable("lr", List.of("after", "peak MiB", "growth MiB", "growth / limit"));
    try (EngineProcess spark = start(Engine.SPARK, folder);
        EngineProcess halley = start(Engine.HALLEY, folder)) {
      long baseline = 0;
      for (String query : Suite.SPILL.queries().keySet()) {
        String answer = folder.resolve("answer").toString();
        succeed(spark.ask(new Request(Action.RUN, query, answer)), query + " on Spark");
        long peak = succeed(halley.ask(new Request(Action.RUN, query, answer)), query).peakBytes();
        succeed(spark.ask(new Request(Action.CHECK, query, answer)), query);
        baseline = query.equals(BASELINE) ? peak : baseline;
        double growth = (peak - baseline) / MEBIBYTE;
        table.add(
            List.of(
                query,
                "%.0f".formatted(peak / MEBIBYTE),
                "%.0f".formatted(growth),
                "%.2f".formatted(growth / limit)));
      }
    }
    out.println("Every answer is Spark's. The limit is " + limit + " MiB.\n\n" + table);
  }

  /** The heap is resident from the start, so that all growth is outside it. */
  private EngineProcess start(Engine engine, Path folder) throws IOException, InterruptedException {
    Map<String, String> settings = new HashMap<>(engine.settings(HEAP));
    settings.put("spark.sql.shuffle.partitions", "2");
    settings.put(Settings.MEMORY.key(), limit + "m");
    EngineProcess process =
        new EngineProcess(engine, HEAP, List.of("-Xms" + HEAP, "-XX:+AlwaysPreTouch"), folder);
    process.ask(new Setup(engine, Suite.SPILL, scale, 2, settings));
    return process;
  }

  private static Reply succeed(Reply reply, String query) {
    if (!reply.problem().isEmpty()) {
      throw new CommandException(query + ": " + reply.problem());
    }
    return reply;
  }
}
