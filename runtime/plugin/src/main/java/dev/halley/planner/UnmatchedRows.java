package dev.halley.planner;

import dev.halley.engine.Room;
import dev.halley.exec.HalleyDropUnmatchedExec;
import dev.halley.exec.HalleyExec;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * Holds back the shuffle or broadcast of a large table until the other side of its join has its
 * keys in a finished stage, and then gives it those keys. Adaptive execution calls this whenever a
 * stage has ended.
 *
 * <p>A smaller shuffle may lead Spark to another plan, so no order may be seen at the join.
 */
final class UnmatchedRows {
  /** A table with fewer bytes for each of the other side's rows would lose too few of its own. */
  private static final long BYTES_PER_KEY = 128;

  /** A row costs far more in a broadcast, which the driver and every executor hold. */
  private static final long BYTES_PER_KEY_IN_BROADCAST = 32;

  /** A smaller table is broadcast in less time than it takes to get the keys. */
  private static final long LARGE_BROADCAST_BYTES = 4 << 20;

  /** This many keys cost next to nothing, and more than the most would strain the driver. */
  private static final long FEW_KEYS = 10_000;

  private static final long MOST_KEYS = 4_000_000;

  /** A join's table takes about 64 bytes a key, and this one may take an eighth of the memory. */
  private static final long MEMORY_PER_KEY = 8 * 64;

  private final Settings settings;
  private final List<SparkPlan> nodes = new ArrayList<>();
  private final List<JoinSide> sides = new ArrayList<>();

  private UnmatchedRows(SparkPlan plan, Settings settings) {
    this.settings = settings;
    collect(plan);
    nodes.forEach(node -> sides.addAll(JoinSide.needingMatches(node)));
  }

  private void collect(SparkPlan plan) {
    nodes.add(plan);
    Scala.list(plan.children()).forEach(this::collect);
  }

  /** The plan has been decided. */
  static SparkPlan settle(SparkPlan plan, Settings settings) {
    UnmatchedRows rows = new UnmatchedRows(plan, settings);
    rows.nodes.forEach(rows::releaseIfDue);
    Set<SparkPlan> held = Collections.newSetFromMap(new IdentityHashMap<>());
    rows.sides.stream().filter(rows::shouldWait).forEach(side -> held.add(side.input()));
    return held.isEmpty() ? plan : hold(plan, held);
  }

  private static SparkPlan hold(SparkPlan plan, Set<SparkPlan> held) {
    return plan.mapChildren(
        child ->
            held.contains(plan)
                ? new HalleyDropUnmatchedExec(child, new CompletableFuture<>())
                : hold(child, held));
  }

  private boolean shouldWait(JoinSide side) {
    SparkPlan own = side.input();
    return own instanceof Exchange
        && sourceOf(side).filter(source -> isStillToEnd(source.node()) && pays(source)).isPresent()
        && settings.get(Settings.DROP_UNMATCHED)
        && !settings.get(Settings.EXPLAIN_ONLY)
        && hasNoTwin(own);
  }

  /** The other side of a broadcast join is seldom a stage itself. */
  private static Optional<KeySource> sourceOf(JoinSide side) {
    return isBroadcast(side) ? KeySource.earliest(side) : KeySource.nearest(side);
  }

  private static boolean isBroadcast(JoinSide side) {
    return PlanNodes.operatorOf(side.input()) instanceof BroadcastExchangeLike;
  }

  private boolean pays(KeySource source) {
    JoinSide side = source.side();
    long bytes = tableBytes(side.input());
    long threshold = settings.sql().autoBroadcastJoinThreshold();
    if (isBroadcast(side)) {
      long theirs = tableBytes(PlanNodes.operatorOf(source.node()));
      // Partition pruning needs the whole broadcast, and first.
      return (bytes >= LARGE_BROADCAST_BYTES || (threshold >= 0 && bytes > threshold))
          && theirs > 0
          && theirs < bytes
          && side.keys().stream().allMatch(Attribute.class::isInstance)
          && !((SparkPlan) side.join()).containsPattern(TreePattern.DYNAMIC_PRUNING_EXPRESSION());
    }
    return threshold >= 0
        && bytes > threshold
        && !isBroadcast(side.other())
        && isOrderUnseen(source)
        && hasFilter(source.node())
        && !(hasFilter(side.input()) && yields(side));
  }

  /** Of two filtered tables, only the larger waits. */
  private static boolean yields(JoinSide side) {
    int order = Long.compare(tableBytes(side.input()), tableBytes(side.other().input()));
    return order < 0 || (order == 0 && side.isLeft());
  }

  /** An exchange that Spark would run once for two readers is better left so. */
  private boolean hasNoTwin(SparkPlan exchange) {
    return nodes.stream()
            .filter(node -> node instanceof Exchange || node instanceof QueryStageExec)
            .filter(exchange::sameResult)
            .count()
        == 1;
  }

  private void releaseIfDue(SparkPlan node) {
    if (!(node instanceof QueryStageExec stage
        && stage.plan() instanceof Exchange exchange
        && exchange.child() instanceof HalleyDropUnmatchedExec drop
        && drop.isWaiting())) {
      return;
    }
    Optional<KeySource> source =
        sides.stream()
            .filter(side -> side.input().equals(node))
            .findAny()
            .flatMap(UnmatchedRows::sourceOf);
    if (source.filter(each -> isStillToEnd(each.node())).isEmpty()) {
      drop.release(
          source
              .filter(
                  each ->
                      Collections.frequency(nodes, node) == 1
                          && isUsable(each, tableBytes(exchange)))
              .map(KeySource::partnerKeys));
    }
  }

  private boolean isUsable(KeySource source, long ownBytes) {
    long bytesPerKey = isBroadcast(source.side()) ? BYTES_PER_KEY_IN_BROADCAST : BYTES_PER_KEY;
    long worthwhile = Math.max(FEW_KEYS, ownBytes / bytesPerKey);
    return source.node() instanceof ExchangeQueryStageExec stage
        && repeatsItself(stage)
        && !(stage instanceof ShuffleQueryStageExec shuffle && shuffle.mapStats().isEmpty())
        && stage.getRuntimeStatistics().rowCount().get().longValue()
            <= Math.min(worthwhile, mostKeys(source.keys().size()));
  }

  private static long mostKeys(int columns) {
    long most = Math.min(MOST_KEYS / columns, Room.current().limit() / MEMORY_PER_KEY);
    long result = SparkEnv.get().conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    return result > 0 ? Math.min(most, result / (4L * Long.BYTES * columns)) : most;
  }

  /** The size of the table that an exchange reads through native filters and projections, or 0. */
  private static long tableBytes(SparkPlan exchange) {
    SparkPlan node = exchange;
    while (PlanTags.isNative(node) && node.children().size() == 1) {
      node = node.children().head();
      node = node instanceof HalleyDropUnmatchedExec drop ? drop.child() : node;
      SparkPlan spark = PlanNodes.sparkNode(node);
      if (spark instanceof LeafExecNode && PlanTags.isNative(node)) {
        return node.logicalLink()
            .map(logical -> logical.collectLeaves().head().stats().sizeInBytes().longValue())
            .getOrElse(() -> 0L);
      } else if (!(spark instanceof FilterExec || spark instanceof ProjectExec)) {
        break;
      }
    }
    return 0;
  }

  private static boolean isStillToEnd(SparkPlan input) {
    return input instanceof Exchange
        || (input instanceof ExchangeQueryStageExec stage && !stage.isMaterialized());
  }

  private static boolean isOrderUnseen(KeySource source) {
    JoinSide side = source.side();
    return Stream.of((SparkPlan) side.join(), side.input(), PlanNodes.operatorOf(source.node()))
        .noneMatch(PlanTags::isOrderSeen);
  }

  private static boolean hasFilter(SparkPlan plan) {
    return operators(plan)
        .anyMatch(
            node ->
                PlanNodes.sparkNode(node) instanceof FilterExec filter
                    && selects(filter.condition()));
  }

  private static boolean selects(Expression condition) {
    return condition instanceof And both
        ? selects(both.left()) || selects(both.right())
        : !(condition instanceof IsNotNull);
  }

  /** Whether a retry gives the same rows, so that their keys still hold. */
  private static boolean repeatsItself(SparkPlan plan) {
    boolean isInTableOrder = tableBytes(PlanNodes.operatorOf(plan)) > 0;
    return operators(plan)
        .allMatch(
            node ->
                node instanceof HalleyExec
                    && (isInTableOrder || !PlanTags.orderDecides(node))
                    && node.expressions().forall(Expression::deterministic));
  }

  /** With those of earlier stages. */
  private static Stream<SparkPlan> operators(SparkPlan plan) {
    SparkPlan operator = PlanNodes.operatorOf(plan);
    return Stream.concat(
        Stream.of(operator),
        Scala.list(operator.children()).stream().flatMap(UnmatchedRows::operators));
  }
}
