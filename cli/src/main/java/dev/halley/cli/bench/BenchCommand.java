package dev.halley.cli.bench;

import dev.halley.cli.bench.Protocol.Action;
import dev.halley.cli.bench.Protocol.Reply;
import dev.halley.cli.bench.Protocol.Request;
import dev.halley.cli.bench.Protocol.Setup;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.ProgressBar;
import dev.halley.cli.common.Subcommand;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.tpc.TpcData;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the engines side by side. */
@Command(
    name = "bench",
    description =
        "Times a suite on Spark, Comet and Halley, each in a JVM of its own, and checks the answers.",
    showDefaultValues = true,
    sortOptions = false)
public final class BenchCommand extends Subcommand {
  @Option(names = "--suite", description = "tpch, tpcds, expressions, pipelines or tiny.")
  Suite suite = Suite.TPCH;

  @Option(names = "--scale", description = "The TPC scale factor, from 0.01.")
  double scale = 1;

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description = "Any of spark, comet, halley, sail and duckdb.")
  List<Engine> engines = List.of(Engine.SPARK, Engine.COMET, Engine.HALLEY);

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "NAME",
      description = "Such as q1,q6; none means all.")
  List<String> queries = new ArrayList<>();

  @Option(names = "--rounds", description = "Timed runs of each query on each engine.")
  int rounds = 3;

  @Option(names = "--warmup", description = "Untimed rounds before those.")
  int warmup = 3;

  @Option(names = "--partitions", description = "spark.sql.shuffle.partitions.")
  int partitions = 4;

  @Option(names = "--cores", description = "Task threads for each engine.")
  int cores = Runtime.getRuntime().availableProcessors();

  @Option(names = "--memory", description = "Each engine's heap, and Comet's off-heap pool.")
  String memory = "3g";

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting for every engine.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--java-option",
      paramLabel = "OPTION",
      description = "An option for every engine's JVM, such as a profiler.")
  List<String> javaOptions = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "URI",
      description = "A copy of the TPC tables to read instead, such as one in an object store.")
  @Nullable String data;

  @Option(
      names = "--jars",
      split = ",",
      paramLabel = "JAR",
      description = "More jars for every engine's JVM, such as that store's client.")
  List<Path> jars = new ArrayList<>();

  @Option(names = "--chart", paramLabel = "FILE", description = "Where to write the SVG chart.")
  Path chart = Path.of("halley-bench.svg");

  private final Map<Engine, EngineProcess> processes = new EnumMap<>(Engine.class);
  private final Set<Engine> accelerated = EnumSet.of(Engine.SPARK, Engine.SAIL, Engine.DUCKDB);

  /** How many rows Spark gives for each query. */
  private final Map<String, Integer> rows = new HashMap<>();

  @Override
  protected void run(PrintWriter out) throws IOException, InterruptedException {
    List<String> names = validate();
    generate(suite.data(scale), cores, err());
    Results results = new Results(List.copyOf(EnumSet.copyOf(engines)), names);
    Path folder = Files.createTempDirectory("halley-bench");
    err().println("The engines' logs are in " + folder);
    try {
      start(folder);
      ProgressBar progress = new ProgressBar(err());
      double steps = (double) (warmup + rounds) * names.size();
      int step = 0;
      for (int round = -warmup; round < rounds; round++) {
        for (String query : names) {
          progress.update(
              round < 0 ? "warm-up" : "round " + (round + 1) + " of " + rounds, step / steps);
          race(query, round, folder, results);
          step++;
        }
      }
      progress.update("", 1);
    } finally {
      processes.values().forEach(EngineProcess::close);
    }
    print(out, results);
  }

  private List<String> validate() throws IOException {
    require(rounds >= 1 && warmup >= 0, "--rounds must be at least 1, and --warmup at least 0");
    require(partitions >= 1 && cores >= 1, "--partitions and --cores must be at least 1");
    require(memory.matches("[1-9]\\d*[mg]"), "--memory must look like 3g or 1500m");
    require(!engines.isEmpty(), "--engines names no engine");
    require(
        engines.stream().allMatch(Engine::runsInSpark) || (suite == Suite.TPCH && data == null),
        "sail and duckdb run only the suite tpch, without --data");
    Path parent = chart.toAbsolutePath().getParent();
    require(
        parent != null && Files.isDirectory(parent) && !Files.isDirectory(chart),
        "--chart must be a file in a folder that exists");
    Set<String> known = suite.queries().keySet();
    for (String query : queries) {
      require(
          known.contains(query),
          "the suite has no query " + query + ". It has " + String.join(", ", known));
    }
    return (queries.isEmpty() ? known : queries).stream().distinct().toList();
  }

  static void generate(TpcData data, int cores, PrintWriter err) {
    if (!data.exists()) {
      err.println("Writing the data to " + data.folder());
      SparkSession spark = LocalSpark.start(LocalSpark.local(cores));
      data.generate(spark, new ProgressBar(err));
      spark.stop();
    }
  }

  /** Spark always starts, because its answers are the ones to match. */
  private void start(Path folder) throws IOException, InterruptedException {
    List<Path> libraries = new ArrayList<>(jars);
    for (Artifact library : suite.libraries()) {
      libraries.add(library.fetch());
    }
    String tables = data == null ? suite.data(scale).folder().toString() : data;
    for (Engine engine : EnumSet.of(Engine.SPARK, engines.toArray(Engine[]::new))) {
      Map<String, String> all = new LinkedHashMap<>(engine.settings(memory));
      all.put("spark.sql.shuffle.partitions", String.valueOf(partitions));
      all.put("spark.sql.session.timeZone", "UTC");
      // With Spark's 100, each round would compile a suite's generated code again, and run it cold.
      all.put("spark.sql.codegen.cache.maxEntries", "10000");
      all.putAll(suite.settings(scale));
      all.putAll(settings);
      processes.put(
          engine,
          engine.runsInSpark()
              ? EngineProcess.ofJvm(engine, libraries, memory, javaOptions, folder)
              : EngineProcess.ofPython(engine, folder));
      process(engine).ask(new Setup(engine, suite, suite.script(), scale, tables, cores, all));
    }
  }

  /**
   * Runs one query on each engine, in an order that changes every round, and checks the answers.
   */
  private void race(String query, int round, Path folder, Results results) throws IOException {
    List<Engine> order = new ArrayList<>(round == -warmup ? processes.keySet() : results.engines());
    Collections.rotate(order, round);
    Map<Engine, Reply> answered = new EnumMap<>(Engine.class);
    for (Engine engine : order) {
      Reply reply =
          process(engine)
              .ask(new Request(Action.RUN, query, folder.resolve(engine + ".answer").toString()));
      if (!reply.problem().isEmpty()) {
        results.addProblem(engine, query, reply.problem());
        continue;
      }
      answered.put(engine, reply);
      long heap = engine.runsInSpark() ? JavaUtils.byteStringAsBytes(memory) : 0;
      results.addMemory(engine, Math.max(0, reply.peakBytes() - heap));
      if (reply.accelerated()) {
        accelerated.add(engine);
      }
      if (round >= 0) {
        results.addTime(engine, query, reply.seconds());
      }
    }
    for (Map.Entry<Engine, Reply> each : answered.entrySet()) {
      Path answer = folder.resolve(each.getKey() + ".answer");
      String difference = check(each.getKey(), query, each.getValue().rows(), answer);
      if (!difference.isEmpty()) {
        results.addProblem(each.getKey(), query, difference);
      }
      Files.deleteIfExists(answer);
    }
  }

  /** How an answer differs from Spark's, which comes first. */
  private String check(Engine engine, String query, int count, Path answer) {
    if (engine == Engine.SPARK) {
      rows.put(query, count);
      return "";
    } else if (engine.runsInSpark()) {
      return process(Engine.SPARK)
          .ask(new Request(Action.CHECK, query, answer.toString()))
          .problem();
    }
    int expected = rows.getOrDefault(query, count);
    return count == expected ? "" : count + " rows, where Spark has " + expected;
  }

  private EngineProcess process(Engine engine) {
    return Objects.requireNonNull(processes.get(engine));
  }

  private void print(PrintWriter out, Results results) throws IOException {
    String title =
        "%s, scale %s: %s cores, %s shuffle partitions%s"
            .formatted(
                suite.title(),
                BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString(),
                cores,
                partitions,
                engines.contains(Engine.COMET) ? ", Comet " + Artifact.COMET.version() : "");
    out.println(title + "\n\n" + results);
    if (!results.compared().isEmpty()) {
      Files.writeString(chart, Chart.svg(title, results));
      out.println("The chart is " + chart);
    }
    for (Engine engine : results.engines()) {
      if ((engine == Engine.SPARK || engine == Engine.HALLEY) && results.hasProblem(engine)) {
        throw new CommandException("a query failed or was wrong on " + engine.title());
      } else if (!accelerated.contains(engine)) {
        throw new CommandException(
            engine.title() + " ran no operator of its own, so its times are Spark's. See its log.");
      }
    }
  }
}
