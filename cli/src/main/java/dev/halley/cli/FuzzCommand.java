package dev.halley.cli;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.halley.cli.common.CommandException;
import dev.halley.cli.common.Subcommand;
import dev.halley.serde.Settings;
import dev.halley.testkit.fuzz.Difference;
import dev.halley.testkit.fuzz.FileFuzzer;
import dev.halley.testkit.fuzz.Fuzzer;
import dev.halley.testkit.fuzz.PlanFuzzer;
import dev.halley.testkit.fuzz.WriteFuzzer;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fuzz",
    description =
        "Compares Halley with Spark on random expressions or plans, and prints SQL for each difference.")
final class FuzzCommand extends Subcommand {
  private static final int SHOWN_PER_FUNCTION = 5;

  @Mixin SparkOptions local = new SparkOptions();

  @Option(names = "--minutes", paramLabel = "N", description = "How long to run (default: 1).")
  double minutes = 1;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Repeats an earlier run (default: a new seed).")
  long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

  @Option(
      names = "--functions",
      paramLabel = "NAME",
      split = ",",
      description = "Calls only these SQL functions.")
  List<String> functions = new ArrayList<>();

  @Option(names = "--plans", description = "Draws whole queries in place of expressions.")
  boolean plans;

  @Option(
      names = "--writes",
      description = "Draws rows and settings, and compares the Parquet files.")
  boolean writes;

  @Option(
      names = "--files",
      description = "Draws partly malformed files of CSV and JSON, and reads them.")
  boolean files;

  @Option(
      names = "--heavy",
      description = "Draws plans with large values and hot keys, and checks their memory too.")
  boolean heavy;

  @Override
  protected void run(PrintWriter out) {
    require(minutes > 0 && Double.isFinite(minutes), "--minutes must be a number above 0");
    local.settings.putIfAbsent(Settings.STRICT.key(), "true");
    out.println("-- Seed " + seed);
    out.flush();
    require(
        !(writes || files) || (writes != files && functions.isEmpty() && !plans && !heavy),
        "--writes and --files each go with no other kind of draw");
    if (writes) {
      fuzzWrites(out);
    } else if (files) {
      fuzzFiles(out);
    } else if (plans || heavy) {
      require(functions.isEmpty(), "--functions does not go with --plans");
      fuzzPlans(out);
    } else {
      fuzzExpressions(out);
    }
  }

  private void fuzzPlans(PrintWriter out) {
    try (PlanFuzzer fuzzer = new PlanFuzzer(local.start(), seed, heavy)) {
      int differing = countDifferences(fuzzer::step, out);
      out.printf(
          "%n-- Compared %d queries, of which %d fail on Spark. %d differed.%n",
          fuzzer.compared(), fuzzer.failedOnSpark(), differing);
      out.printf(
          "-- Tasks held at most %d KiB, and the largest batch had %d KiB.%n",
          fuzzer.highest().counted() >> 10, fuzzer.highest().batch() >> 10);
      requireNone(differing);
    }
  }

  private void fuzzWrites(PrintWriter out) {
    WriteFuzzer fuzzer = new WriteFuzzer(local.start(), seed);
    int differing = countDifferences(fuzzer::step, out);
    out.printf(
        "%n-- Compared %d writes, of which %d fail on Spark. %d differed.%n",
        fuzzer.compared(), fuzzer.failedOnSpark(), differing);
    requireNone(differing);
  }

  private void fuzzFiles(PrintWriter out) {
    FileFuzzer fuzzer = new FileFuzzer(local.start(), seed);
    int differing = countDifferences(fuzzer::step, out);
    FileFuzzer.Tally tally = fuzzer.tally();
    out.printf(
        "%n-- Compared %d reads, of which %d fail on Spark. %d differed.%n",
        tally.compared(), tally.failedOnSpark(), differing);
    out.printf(
        "-- %d native scans gave %d rows, and left %d lines to Spark's parser. %d reads ran from_json on its kernel.%n",
        tally.scanned(), tally.rows(), tally.oddLines(), tally.calls());
    requireNone(differing);
  }

  private int countDifferences(Supplier<Optional<String>> step, PrintWriter out) {
    int differing = 0;
    for (long start = System.nanoTime(); hasTimeSince(start); ) {
      Optional<String> difference = step.get();
      if (difference.isPresent()) {
        differing++;
        out.println("\n" + difference.get());
        out.flush();
      }
    }
    return differing;
  }

  private static void requireNone(int differing) {
    if (differing > 0) {
      throw new CommandException("Halley differs from Spark");
    }
  }

  private boolean hasTimeSince(long start) {
    return System.nanoTime() - start < minutes * TimeUnit.MINUTES.toNanos(1);
  }

  private void fuzzExpressions(PrintWriter out) {
    Fuzzer fuzzer =
        new Fuzzer(local.start(), seed, name -> functions.isEmpty() || functions.contains(name));

    if (!fuzzer.hasWork()) {
      throw new CommandException("no function named " + functions + " has a native route");
    }
    Multiset<String> differing = HashMultiset.create();
    long start = System.nanoTime();
    while (hasTimeSince(start)) {
      Difference difference = fuzzer.step().orElse(null);
      if (difference != null && differing.add(difference.function(), 1) < SHOWN_PER_FUNCTION) {
        out.println("\n" + difference);
        out.flush();
      }
    }
    out.printf(
        "%n-- Compared %d queries, %d of them on kernels alone. %d differed.%n",
        fuzzer.compared(), fuzzer.onKernels(), differing.size());
    if (functions.isEmpty()) {
      out.println("-- Native serdes not reached: " + fuzzer.unreached());
    }
    if (fuzzer.onKernels() == 0) {
      throw new CommandException("no query ran natively, so the run shows nothing");
    } else if (!differing.isEmpty()) {
      throw new CommandException("Halley differs from Spark in " + differing);
    }
  }
}
