package dev.halley.planner;

import dev.halley.engine.Room;
import dev.halley.exec.HalleyDropUnmatchedExec;
import dev.halley.exec.HalleyExec;
import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.PartnerKeys;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.IntegralType;

/**
 * Holds back the shuffle of a large table until the other side of its join has been shuffled, and
 * then gives it that side's keys. Adaptive execution calls this whenever a stage has ended.
 *
 * <p>The smaller shuffle may lead Spark to another plan, so no order may be seen at the join.
 */
final class UnmatchedRows {
  /** A table with fewer bytes for each of the other side's rows would lose too few of its own. */
  private static final long BYTES_PER_KEY = 128;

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
    SparkPlan other = side.other().input();
    long threshold = settings.sql().autoBroadcastJoinThreshold();
    return threshold >= 0
        && own instanceof ShuffleExchangeExec
        && tableBytes(own) > threshold
        && isStillToEnd(other)
        && !keysOf(side).isEmpty()
        && isOrderUnseen(side)
        && hasFilter(other)
        && !(hasFilter(own) && yields(side))
        && settings.get(Settings.DROP_UNMATCHED)
        && !settings.get(Settings.EXPLAIN_ONLY)
        && hasNoTwin(own);
  }

  /** Of two filtered tables, only the larger waits. */
  private static boolean yields(JoinSide side) {
    int order = Long.compare(tableBytes(side.input()), tableBytes(side.other().input()));
    return order < 0 || (order == 0 && side.isLeft());
  }

  /** A shuffle that Spark would run once for two readers is better left so. */
  private boolean hasNoTwin(SparkPlan shuffle) {
    return nodes.stream()
            .filter(node -> node instanceof ShuffleExchangeExec || node instanceof QueryStageExec)
            .filter(shuffle::sameResult)
            .count()
        == 1;
  }

  private void releaseIfDue(SparkPlan node) {
    if (!(node instanceof ShuffleQueryStageExec stage
        && stage.plan() instanceof HalleyShuffleExchangeExec shuffle
        && shuffle.child() instanceof HalleyDropUnmatchedExec drop
        && drop.isWaiting())) {
      return;
    }
    Optional<JoinSide> side = sides.stream().filter(each -> each.input().equals(node)).findAny();
    if (side.filter(each -> isStillToEnd(each.other().input())).isEmpty()) {
      drop.release(
          side.filter(each -> Collections.frequency(nodes, node) == 1)
              .flatMap(each -> partnerOf(each, tableBytes(shuffle))));
    }
  }

  private Optional<PartnerKeys> partnerOf(JoinSide side, long ownBytes) {
    List<Integer> keys = keysOf(side);
    if (side.other().input() instanceof ShuffleQueryStageExec stage
        && stage.shuffle() instanceof HalleyShuffleExchangeExec partner
        && stage.mapStats().isDefined()
        && !keys.isEmpty()
        && stage.getRuntimeStatistics().rowCount().get().longValue() <= mostKeys(ownBytes, keys)
        && repeatsItself(partner)) {
      return Optional.of(
          new PartnerKeys(partner, columnsOf(side.other(), keys), columnsOf(side, keys)));
    }
    return Optional.empty();
  }

  private long mostKeys(long ownBytes, List<Integer> keys) {
    long most = Math.min(MOST_KEYS / keys.size(), Room.current().limit() / MEMORY_PER_KEY);
    long result = SparkEnv.get().conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    most = result > 0 ? Math.min(most, result / (4L * Long.BYTES * keys.size())) : most;
    return Math.min(most, Math.max(FEW_KEYS, ownBytes / BYTES_PER_KEY));
  }

  /** The positions of the keys that are plain columns of a fixed size on both sides. */
  private static List<Integer> keysOf(JoinSide side) {
    return IntStream.range(0, side.keys().size())
        .filter(key -> isPlain(side.keys().get(key)) && isPlain(side.other().keys().get(key)))
        .boxed()
        .toList();
  }

  private static boolean isPlain(Expression key) {
    return key instanceof Attribute
        && (key.dataType() instanceof IntegralType || key.dataType() instanceof DatetimeType);
  }

  private static List<Integer> columnsOf(JoinSide side, List<Integer> keys) {
    var columns = Scala.list(side.input().output()).stream().map(Attribute::exprId).toList();
    return keys.stream()
        .map(key -> columns.indexOf(((Attribute) side.keys().get(key)).exprId()))
        .toList();
  }

  /** The size of the table that a shuffle reads through native filters and projections, or 0. */
  private static long tableBytes(SparkPlan shuffle) {
    SparkPlan node = shuffle;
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
    return input instanceof ShuffleExchangeExec
        || (input instanceof ShuffleQueryStageExec stage && !stage.isMaterialized());
  }

  private static boolean isOrderUnseen(JoinSide side) {
    return Stream.of(
            (SparkPlan) side.join(), side.input(), PlanNodes.operatorOf(side.other().input()))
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
    return operators(plan)
        .allMatch(
            node ->
                node instanceof HalleyExec
                    && !PlanTags.orderDecides(node)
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
