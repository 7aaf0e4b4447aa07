package dev.halley.tests;

import dev.halley.serde.Reason;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Comparison;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Engines;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.tests.FaultQuery.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/**
 * What {@link ClusterTest} submits to see that faults lose no rows.
 *
 * <p>Each query runs on Spark twice, with its shuffle blocks arriving in opposite orders. If Spark
 * repeats itself, then Halley must give the same rows with its blocks in any order and a fault at
 * any moment.
 */
public final class FaultJob {
  private static final List<FaultQuery> KNOWN =
      List.of(
          FaultQuery.of(Step.INNER_JOIN, Step.SUM, Step.RANDOM_KEY),
          FaultQuery.of(Step.FULL_JOIN, Step.ROW_NUMBERS),
          FaultQuery.of(Step.RANGE, Step.LEFT_JOIN, Step.SAMPLE),
          FaultQuery.of(Step.HASH, Step.WINDOW, Step.ZEROS));

  private final Differential sql;
  private final SparkContext context;
  private final Saboteur saboteur;
  private final Map<Saboteur.Fault, Integer> survived = new EnumMap<>(Saboteur.Fault.class);
  private int unrepeatable;

  private FaultJob(Differential sql) {
    this.sql = sql;
    context = sql.spark().sparkContext();
    saboteur = new Saboteur(context);
  }

  /** Takes a seed, the least number of queries, and the least number of minutes. */
  public static void main(String[] args) throws Exception {
    long seed = Long.parseLong(args[0]);
    Instant end = Instant.now().plus(Duration.ofMinutes(Long.parseLong(args[2])));
    SparkSession spark = SparkSession.builder().getOrCreate();
    spark.sparkContext().setLogLevel("OFF");
    try (Differential sql = Differential.open(spark)) {
      List<Integer> failed = new ArrayList<>();
      FaultJob job = new FaultJob(sql.run(FaultQuery.TABLES));
      for (int round = 0;
          round < Integer.parseInt(args[1]) || Instant.now().isBefore(end);
          round++) {
        try {
          job.play(round, new Random(new Random(seed + round).nextLong()));
        } catch (AssertionError e) {
          System.out.println("FOUND " + e.getMessage());
          failed.add(round);
        }
      }
      job.checkCaseMappings();
      System.out.printf(
          "Survived %s, with %d failed fetches. Spark did not repeat %d queries.%n",
          job.survived, job.saboteur.failedFetches(), job.unrepeatable);
      if (!failed.isEmpty()) {
        throw new AssertionError("These rounds failed: " + failed);
      }
    } finally {
      spark.stop();
    }
  }

  private void play(int round, Random random) throws TimeoutException {
    FaultQuery query = round < KNOWN.size() ? KNOWN.get(round) : FaultQuery.draw(random);
    Saboteur.Fault fault = Saboteur.Fault.forRound(round);
    boolean checksums = random.nextBoolean();
    boolean adaptive = random.nextInt(4) > 0;
    // Halley only estimates the sizes by which Spark merges partitions, and a draw would show that.
    boolean resizes = !query.draws() && random.nextBoolean();
    boolean spills = random.nextInt(5) == 0;
    sql.set("spark.sql.autoBroadcastJoinThreshold", -1)
        .set("spark.sql.codegen.aggregate.map.twolevel.enabled", false)
        .set("spark.sql.files.minPartitionNum", 4)
        .set("spark.sql.adaptive.enabled", adaptive)
        .set("spark.sql.adaptive.coalescePartitions.enabled", resizes)
        .set("spark.sql.adaptive.autoBroadcastJoinThreshold", resizes ? "1m" : "-1")
        .set("spark.sql.adaptive.advisoryPartitionSizeInBytes", resizes ? "8k" : "64m")
        .set("spark.sql.shuffle.orderIndependentChecksum.enabled", checksums)
        .set("spark.sql.shuffle.orderIndependentChecksum.enableFullRetryOnMismatch", checksums)
        .set("spark.halley.batchSize", random.nextBoolean() ? 8192 : 100)
        .set("spark.halley.memory.limit", spills ? "64k" : "0");
    System.out.printf(
        "Round %d: %s, %s, adaptive %b, resizes %b, checksums %b, spills %b%n",
        round, query.steps(), fault, adaptive, resizes, checksums, spills);

    Arrivals.set(context, Arrivals.FORWARD);
    saboteur.countTasks();
    Supplier<Outcome> onHalley = sql.expect(query::on, 0);
    int tasks = saboteur.countTasks();
    Arrivals.set(context, Arrivals.BACKWARD);
    Answer again = Engines.withoutHalley(sql.spark(), () -> Answer.of(query.on(sql.spark())));

    // Faults late in a query are those that make a stage run again beside results that stand.
    int moment =
        random.nextBoolean()
            ? 1 + random.nextInt(tasks)
            : Math.max(1, tasks - 2 - random.nextInt(4));
    Arrivals.set(context, random.nextLong());
    saboteur.arm(fault, moment, random);
    Outcome outcome = onHalley.get();
    boolean struck = saboteur.disarm();
    if (fault == Saboteur.Fault.CANCEL && outcome.actual().toString().contains("cancelled")) {
      outcome = onHalley.get();
    }
    Dataset<?> subject = outcome.query();
    Answer expected = outcome.assertSucceeded().expected();
    if (Engines.withoutHalley(sql.spark(), () -> Comparison.difference(subject, expected, again, 0))
        .isPresent()) {
      unrepeatable++;
      return;
    }
    outcome.assertAgrees();
    assertRoute(outcome);
    survived.merge(fault, struck ? 1 : 0, Integer::sum);
  }

  /** Only samples and what depends on them stay on Spark. */
  private static void assertRoute(Outcome outcome) {
    for (Reason reason : outcome.report().fallbackReasons()) {
      if (reason.code() != Reason.Code.INPUT
          && !reason.message().contains("Sample")
          && !reason.message().contains("first use")) {
        outcome.assertRoute(Route.ACCELERATED);
      }
    }
  }

  /** The executors are Turkish, and the driver is not. */
  private void checkCaseMappings() {
    Outcome outcome =
        sql.check(
            "SELECT upper(s), lower(s), initcap(s), s ILIKE 'iéi%' FROM (SELECT concat('iéI', k) AS s FROM lefts WHERE k < 3)",
            Route.NATIVE);
    if (!outcome.actual().toString().contains("İÉI")) {
      throw new AssertionError("The executors must map case as Turkish does: " + outcome.actual());
    }
  }
}
