package dev.halley.cli;

import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.ProcessMemory;
import dev.halley.cli.common.ProgressBar;
import dev.halley.cli.common.Subcommand;
import dev.halley.cli.common.TextTable;
import dev.halley.report.Report;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Engines;
import dev.halley.testkit.tpc.Tpc;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench-soak",
    description = "Runs many queries in one session, and shows what the process holds. Linux only.")
final class SoakCommand extends Subcommand {
  /** Scans, both kinds of join, aggregates, sorts and a subquery. */
  private static final List<String> MIX = List.of("q1", "q3", "q6", "q14", "q22");

  private static final int SAMPLES = 8;

  @Mixin SparkOptions local = new SparkOptions();

  @Option(names = "--queries", description = "How many to run. Default: ${DEFAULT-VALUE}.")
  int queries = 2000;

  @Override
  protected void run(PrintWriter out) throws IOException {
    require(queries >= SAMPLES, "--queries must be at least " + SAMPLES);
    // Or Spark's own history would fill the heap for the first thousand.
    Stream.of("spark.sql.ui.retainedExecutions", "spark.ui.retainedJobs", "spark.ui.retainedStages")
        .forEach(key -> local.settings.putIfAbsent(key, "50"));
    local.settings.putIfAbsent("spark.sql.autoBroadcastJoinThreshold", "64k");
    SparkSession spark = local.start();
    Tpc.H.data(0.01).generate(spark, new ProgressBar(err())).register(spark);
    List<Answer> expected =
        Engines.withoutHalley(
            spark, () -> MIX.stream().map(name -> Answer.of(spark.sql(Tpc.H.sql(name)))).toList());

    TextTable table =
        new TextTable(
            "r", List.of("queries", "live heap MiB", "outside heap MiB", "threads", "files"));
    ProgressBar progress = new ProgressBar(err());
    int sample = 1;
    for (int done = 1; done <= queries; done++) {
      String name = MIX.get(done % MIX.size());
      Dataset<?> query = spark.sql(Tpc.H.sql(name));
      if (!Answer.of(query).equals(expected.get(done % MIX.size()))) {
        throw new CommandException("query " + done + ", " + name + ", differs from Spark's answer");
      }
      Report.of(query).assertNative();
      progress.update("sample " + sample, (double) done / queries);
      if (done == (long) sample * queries / SAMPLES) {
        table.add(sample(done));
        sample++;
      }
    }
    out.println("Every answer is Spark's.\n\n" + table);
  }

  /** What lies outside the heap is exact only when all of the heap is resident. */
  private static List<String> sample(int done) throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    try (Stream<Path> files = Files.list(Path.of("/proc/self/fd"))) {
      return Stream.of(
              done,
              heap.getUsed() >> 20,
              (ProcessMemory.resident() - heap.getCommitted()) >> 20,
              ManagementFactory.getThreadMXBean().getThreadCount(),
              files.count())
          .map(String::valueOf)
          .toList();
    }
  }
}
