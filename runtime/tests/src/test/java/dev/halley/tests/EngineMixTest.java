package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyExec;
import dev.halley.exec.Scala;
import dev.halley.planner.Registry;
import dev.halley.serde.Settings;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.tpc.Tpc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Turns off operators and expressions at random: every mix of engines must give Spark's answer.
 * -Dhalley.seed and -Dhalley.rounds make it a longer search.
 */
class EngineMixTest {
  private static final long SEED = Long.getLong("halley.seed", 1);
  private static final int ROUNDS = Integer.getInteger("halley.rounds", 2);

  /** What TPC-H lacks: opaque buffers, distinct stages, windows, unions and grouping sets. */
  private static final List<String> OTHERS =
      List.of(
          "SELECT n_regionkey, count(DISTINCT n_name), sort_array(collect_set(n_nationkey % 3)), percentile(n_nationkey + 1, 0.5) FROM nation GROUP BY 1",
          "SELECT p_size, percentile_approx(p_size * 2, 0.5), avg(p_retailprice), max(p_name) FROM part GROUP BY ROLLUP (p_size)",
          "SELECT s_suppkey, rank() OVER (PARTITION BY s_nationkey ORDER BY s_acctbal DESC), sum(s_acctbal) OVER (PARTITION BY s_nationkey) FROM supplier",
          "SELECT s_nationkey FROM supplier WHERE s_acctbal > 0 INTERSECT ALL SELECT c_nationkey FROM customer FULL JOIN nation ON c_custkey = n_nationkey");

  @TestFactory
  Stream<DynamicTest> answersDoNotChange() {
    Differential sql = TpcQueries.open(Tpc.H);
    sql.set("spark.sql.autoBroadcastJoinThreshold", "64k");
    Random random = new Random(SEED);
    return Stream.concat(Tpc.H.queries().stream().map(Tpc.H::sql), OTHERS.stream())
        .map(
            query ->
                DynamicTest.dynamicTest(
                    query.replaceAll("\\s+", " "), () -> mix(sql, query, random)))
        .onClose(sql::close);
  }

  private static void mix(Differential sql, String query, Random random) {
    Supplier<Outcome> onHalley = sql.expect(spark -> spark.sql(query), 0);
    List<String> switches = switchesOf(onHalley.get().assertAgrees().plan());
    for (int round = 0; round < ROUNDS; round++) {
      Collections.shuffle(switches, random);
      List<String> off = switches.subList(0, 1 + random.nextInt(3));
      sql.set("spark.sql.adaptive.enabled", random.nextBoolean());
      off.forEach(key -> sql.set(key, false));
      try {
        SparkPlan plan = onHalley.get().assertAgrees().assertSucceeded().plan();
        assertThat(Plans.all(plan, HalleyExec.class).stream().map(EngineMixTest::switchOf).toList())
            .containsNoneIn(off);
      } catch (AssertionError e) {
        throw new AssertionError(
            "seed " + SEED + ", with " + off + " off: " + e.getMessage(), e.getCause());
      } finally {
        off.forEach(key -> sql.set(key, true));
      }
    }
  }

  /** The settings that would turn off some native operator of this plan. */
  private static List<String> switchesOf(SparkPlan plan) {
    TreeSet<String> keys = new TreeSet<>();
    for (HalleyExec node : Plans.all(plan, HalleyExec.class)) {
      keys.add(switchOf(node));
      Scala.list(node.sparkNode().expressions()).forEach(each -> addSwitches(each, keys));
    }
    return new ArrayList<>(keys);
  }

  private static String switchOf(HalleyExec node) {
    String name = Registry.get().operator(node.sparkNode()).orElseThrow().getClassName();
    return Settings.OPERATOR_ENABLED.forClass(name).key();
  }

  private static void addSwitches(Expression expression, Set<String> keys) {
    Registry.get()
        .function(expression)
        .ifPresent(
            serde -> keys.add(Settings.EXPRESSION_ENABLED.forClass(serde.getClassName()).key()));
    Scala.list(expression.children()).forEach(child -> addSwitches(child, keys));
  }
}
