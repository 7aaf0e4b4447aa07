package dev.halley.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.halley.cli.bench.Protocol.Reply;
import dev.halley.cli.bench.Protocol.Request;
import dev.halley.cli.bench.Protocol.Setup;
import dev.halley.cli.common.ProcessMemory;
import dev.halley.engine.MemoryPeaks;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.LocalSpark;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** The JVM of one engine. It ends when its input does. Only Halley's has Halley's jar. */
public final class Worker {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final String PYTHON = "\n-- python\n";
  private static final int MAX_POLLS = 60;

  /** Two engines rest in turn, which outlasts the time for which Halley keeps free memory. */
  private static final Duration REST = Duration.ofSeconds(6);

  private final Setup setup;
  private final SparkSession spark;
  private final Map<String, String> queries;
  private final Map<String, Answer> oracle = new HashMap<>();

  /**
   * The last query that ran. Planning it again for a check would warm this JVM more than others.
   */
  private Map<String, Dataset<?>> latest = Map.of();

  private @Nullable PythonDriver python;

  private record Result(Dataset<?> query, Answer answer) {}

  private Worker(Setup setup) throws IOException {
    this.setup = setup;
    SparkConf conf = LocalSpark.local(setup.cores()).remove("spark.hadoop.fs.file.impl");
    setup.settings().forEach(conf::set);
    spark = LocalSpark.start(conf);
    setup.suite().register(spark, setup.scale(), setup.data());
    setup.script().statements().forEach(spark::sql);
    queries = setup.script().queries();
  }

  public static void main(String[] args) {
    // Spark's threads would keep the JVM alive after an error.
    int status = 1;
    try {
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      Worker worker = new Worker(Protocol.JSON.readValue(input.readLine(), Setup.class));
      reply(Reply.of(""));
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        Request request = Protocol.JSON.readValue(line, Request.class);
        reply(
            switch (request.action()) {
              case RUN -> worker.run(request);
              case CHECK -> worker.check(request);
              case REST -> rest();
            });
      }
      status = 0;
    } catch (Throwable e) {
      System.err.println(Throwables.getStackTraceAsString(e));
    }
    System.exit(status);
  }

  private Reply run(Request request) throws IOException {
    latest = Map.of();
    List<String> parts = parts(request);
    if (python == null && parts.stream().anyMatch(part -> part.contains(PYTHON))) {
      python = new PythonDriver(spark);
    }
    Duration processor = cpuTime();
    long start = System.nanoTime();
    Result result = run(parts.get(0));
    double seconds = (System.nanoTime() - start) / 1e9;
    double processorSeconds = cpuTime().minus(processor).toMillis() / 1e3;
    if (parts.size() > 1 && !(result.answer() instanceof Answer.Failure)) {
      result = run(parts.get(1));
    }
    Dataset<?> query = result.query();
    Answer answer = result.answer();
    if (setup.engine() == Engine.SPARK) {
      oracle.put(request.query(), answer);
      latest = Map.of(request.query(), query);
    }
    if (answer instanceof Answer.Failure failure) {
      return Reply.of(failure.toString());
    }
    Files.write(Path.of(request.answerFile()), SerializationUtils.serialize(answer));
    boolean accelerated =
        query.queryExecution().executedPlan().toString().contains(setup.engine().title());
    long counted = setup.engine() == Engine.HALLEY ? MemoryPeaks.take().counted() : 0;
    int rows = ((Answer.Rows) answer).rows().size();
    return new Reply(
        seconds, processorSeconds, "", rows, accelerated, ProcessMemory.peak(), counted);
  }

  /** Runs statements up to the first that fails, and gives the last one in SQL. */
  private Result run(String statements) throws IOException {
    Result last = new Result(spark.emptyDataFrame(), new Answer.Rows(List.of(), List.of()));
    for (String statement : split(statements)) {
      if (statement.contains(PYTHON)) {
        Objects.requireNonNull(python).run(statement.split(PYTHON, 2)[1].strip());
      } else if (!(last.answer() instanceof Answer.Failure)) {
        Dataset<?> query = spark.sql(statement);
        last = new Result(query, Answer.of(query));
      }
    }
    return last;
  }

  private static List<String> split(String statements) {
    return List.of(statements.split("(?m)^-- then$", -1));
  }

  private static Reply rest() throws IOException, InterruptedException {
    Thread.sleep(REST.toMillis());
    ProcessMemory.resetPeak();
    return new Reply(0, 0, "", 0, false, ProcessMemory.peak(), 0);
  }

  private Reply check(Request request) throws IOException {
    Answer own = Objects.requireNonNull(oracle.get(request.query()));
    Answer other =
        SerializationUtils.deserialize(Files.readAllBytes(Path.of(request.answerFile())));
    double tolerance = setup.suite().tolerance(request.query());
    Dataset<?> query =
        Objects.requireNonNullElseGet(latest.get(request.query()), () -> query(request));
    return Reply.of(Comparison.difference(query, own, other, tolerance).orElse(""));
  }

  private Dataset<?> query(Request request) {
    List<String> parts = parts(request);
    return spark.sql(Iterables.getLast(split(parts.get(parts.size() - 1))));
  }

  /** What is timed, and perhaps what then checks it. */
  private List<String> parts(Request request) {
    return List.of(
        Objects.requireNonNull(queries.get(request.query())).split("(?m)^-- check$", -1));
  }

  private static void reply(Reply reply) throws IOException, InterruptedException {
    awaitQuiet();
    System.out.println("\n" + Protocol.REPLY + Protocol.JSON.writeValueAsString(reply));
  }

  /** The JIT and the collector work on after a query, and would take time from the next engine. */
  private static void awaitQuiet() throws InterruptedException {
    for (int poll = 0; poll < MAX_POLLS; poll++) {
      Duration before = cpuTime();
      Thread.sleep(POLL.toMillis());
      if (cpuTime().minus(before).compareTo(POLL.dividedBy(5)) <= 0) {
        return;
      }
    }
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }
}
