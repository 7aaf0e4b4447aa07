package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.SqlType;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.Scala;
import dev.halley.exec.WideRows;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExchangeOperators;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.OrderUse;
import dev.halley.serde.Settings;
import dev.halley.serde.SinkSerde;
import dev.halley.serde.SortKey;
import dev.halley.types.Types;
import dev.halley.version.NewerFields;
import dev.halley.version.SparkApi;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.plans.physical.RoundRobinPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.types.DataType;

@Serde(of = ShuffleExchangeExec.class)
@AcceptsTypes(CARRIED)
abstract class ShuffleSerde extends SinkSerde<ShuffleExchangeExec> {
  private static final Set<SqlType> HASHED = SqlType.expand(List.of(ORDERED));

  enum Scheme {
    SINGLE,
    HASH,
    /** By an expression for the partition, which hashes the keys that the engine cannot. */
    COMPUTED,
    RANGE,
    ROUND_ROBIN,
    /** Deals rows out in sorted order, so that a retried task sends each where it went before. */
    SORTED_ROUND_ROBIN
  }

  @Unsupported(
      reason = "spark.halley.shuffle.enabled is false",
      remedy = "spark.halley.shuffle.enabled=true")
  static boolean isOff(ShuffleExchangeExec exchange, Settings settings) {
    return !settings.get(Settings.SHUFFLE);
  }

  @Unsupported(reason = "its readers start before its writers end")
  static boolean isPipelined(ShuffleExchangeExec exchange) {
    return NewerFields.pipelined(exchange);
  }

  @Unsupported(reason = "it has more than 16,777,216 partitions")
  static boolean hasTooManyPartitions(ShuffleExchangeExec exchange) {
    return partitions(exchange) > 1 << 24;
  }

  @Unsupported(
      reason =
          "a task's share of spark.halley.memory.limit holds too few of its wide rows for each partition",
      advice = "raise that limit, or use fewer columns or partitions")
  static boolean isTooWide(ShuffleExchangeExec exchange) {
    return WideRows.crowdShuffle(exchange.schema(), partitions(exchange));
  }

  @Requires(reason = "it partitions by a data source's keys, or spreads null keys")
  static Optional<Scheme> scheme(ShuffleExchangeExec exchange, Settings settings) {
    Partitioning partitioning = exchange.outputPartitioning();
    if (partitioning instanceof HashPartitioning hash) {
      boolean hashed =
          Scala.list(hash.expressions()).stream().allMatch(key -> isHashed(key.dataType()));
      return Optional.of(hashed ? Scheme.HASH : Scheme.COMPUTED);
    }
    if (partitioning instanceof RangePartitioning) {
      return Optional.of(Scheme.RANGE);
    }
    if (SparkApi.running().givenPartition(partitioning).isPresent()) {
      return Optional.of(Scheme.COMPUTED);
    }
    if (partitioning instanceof RoundRobinPartitioning && partitioning.numPartitions() > 1) {
      return Optional.of(
          settings.sql().sortBeforeRepartition() ? Scheme.SORTED_ROUND_ROBIN : Scheme.ROUND_ROBIN);
    }
    boolean single =
        partitioning instanceof SinglePartition$ || partitioning instanceof RoundRobinPartitioning;
    return single ? Optional.of(Scheme.SINGLE) : Optional.empty();
  }

  @Extracts
  static int partitions(ShuffleExchangeExec exchange) {
    return exchange.outputPartitioning().numPartitions();
  }

  /** The keys to hash, or the one expression that computes the partition. */
  @Extracts
  @AcceptsTypes(value = ORDERED, kernel = Kernels.PARTITION_KEY)
  static Input<List<Expr>> keys(ShuffleExchangeExec exchange, Settings settings) {
    List<Expression> keys =
        SparkApi.running().givenPartition(exchange.outputPartitioning()).stream().toList();
    if (exchange.outputPartitioning() instanceof HashPartitioning hash) {
      boolean hashed = scheme(exchange, settings).equals(Optional.of(Scheme.HASH));
      keys = hashed ? Scala.list(hash.expressions()) : List.of(hash.partitionIdExpression());
    }
    return Inputs.expressions(keys);
  }

  @Extracts
  @AcceptsTypes(value = ORDERED, kernel = Kernels.SORT_KEY)
  static Input<List<SortKey>> order(ShuffleExchangeExec exchange) {
    return Inputs.sortKeys(
        exchange.outputPartitioning() instanceof RangePartitioning range
            ? range.ordering()
            : Scala.seq(List.<SortOrder>of()));
  }

  Operator convert(Scheme scheme, int partitions, List<Expr> keys, List<SortKey> order) {
    return switch (scheme) {
      case SINGLE -> ExchangeOperators.single();
      case HASH -> ExchangeOperators.hash(keys, partitions);
      case COMPUTED -> ExchangeOperators.direct(keys, partitions);
      case RANGE -> ExchangeOperators.range(order, partitions);
      case ROUND_ROBIN -> ExchangeOperators.roundRobin(partitions, false);
      case SORTED_ROUND_ROBIN -> ExchangeOperators.roundRobin(partitions, true);
    };
  }

  @Override
  public SparkPlan createExec(ShuffleExchangeExec node, Operator operator) {
    return new HalleyShuffleExchangeExec(node, operator);
  }

  @Override
  public OrderUse useOfOrder(ShuffleExchangeExec node, int child) {
    if (node.outputPartitioning() instanceof RoundRobinPartitioning turns
        && turns.numPartitions() > 1) {
      return node.conf().sortBeforeRepartition() ? OrderUse.IGNORES : OrderUse.READS;
    }
    return OrderUse.PASSES_ON;
  }

  private static boolean isHashed(DataType type) {
    return HASHED.contains(Types.token(type))
        && Types.members(type).stream().allMatch(ShuffleSerde::isHashed);
  }
}
