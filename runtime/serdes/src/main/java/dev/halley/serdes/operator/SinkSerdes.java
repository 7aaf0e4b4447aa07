package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.HalleyBroadcastExchangeExec;
import dev.halley.exec.HalleyRegroupExec;
import dev.halley.exec.HalleyTakeExec;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExchangeOperators;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import dev.halley.serde.OrderUse;
import dev.halley.serde.SinkSerde;
import dev.halley.serde.SortKey;
import dev.halley.serde.SortOperators;
import dev.halley.serdes.Ties;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;

/** The operators, apart from the shuffle, that move rows between partitions. */
final class SinkSerdes {
  private SinkSerdes() {}

  @Serde(of = BroadcastExchangeExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class Broadcast extends SinkSerde<BroadcastExchangeExec> {
    Operator convert() {
      return ExchangeOperators.single();
    }

    @Override
    public SparkPlan createExec(BroadcastExchangeExec node, Operator operator) {
      return new HalleyBroadcastExchangeExec(node, operator);
    }

    @Override
    public OrderUse useOfOrder(BroadcastExchangeExec node, int child) {
      return OrderUse.PASSES_ON;
    }
  }

  @Serde(of = {UnionExec.class, CoalesceExec.class})
  @AcceptsTypes(CARRIED)
  abstract static class Regroup extends SinkSerde<SparkPlan> {
    Operator convert() {
      return Operators.passThrough();
    }

    @Override
    public SparkPlan createExec(SparkPlan node, Operator operator) {
      return new HalleyRegroupExec(node, operator);
    }

    @Override
    public OrderUse useOfOrder(SparkPlan node, int child) {
      return OrderUse.PASSES_ON;
    }
  }

  @Serde(of = CollectLimitExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class CollectLimit extends SinkSerde<CollectLimitExec> {
    @Unsupported(reason = "its rows are on the driver, where Spark takes them without a job")
    static boolean needsNoJob(CollectLimitExec node) {
      return node.child() instanceof CommandResultExec;
    }

    @Extracts
    static int offset(CollectLimitExec node) {
      return node.offset();
    }

    @Extracts
    static int limit(CollectLimitExec node) {
      return node.limit();
    }

    Operator convert(int offset, int limit) {
      return Operators.chain(Operators.limit(0, limit), Operators.limit(offset, limit));
    }

    @Override
    public SparkPlan createExec(CollectLimitExec node, Operator operator) {
      return new HalleyTakeExec(node, operator);
    }
  }

  @Serde(of = TakeOrderedAndProjectExec.class)
  @AcceptsTypes(CARRIED)
  abstract static class TakeOrdered extends SinkSerde<TakeOrderedAndProjectExec> {
    record Cut(int offset, int limit, boolean inputIsSorted) {}

    @Extracts
    static Cut cut(TakeOrderedAndProjectExec node) {
      boolean sorted = SortOrder.orderingSatisfies(node.child().outputOrdering(), node.sortOrder());
      return new Cut(node.offset(), node.limit(), sorted);
    }

    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.SORT_KEY)
    static Input<List<SortKey>> keys(TakeOrderedAndProjectExec node) {
      return Inputs.sortKeys(node.sortOrder());
    }

    @Extracts
    static Input<List<Expr>> columns(TakeOrderedAndProjectExec node) {
      return Inputs.named(node.projectList());
    }

    Operator convert(Cut cut, List<SortKey> keys, List<Expr> columns) {
      Operator best = SortOperators.topK(keys, cut.limit());
      return Operators.chain(
          cut.inputIsSorted() ? Operators.limit(0, cut.limit()) : best,
          best,
          Operators.limit(cut.offset(), cut.limit()),
          Operators.project(columns));
    }

    @Override
    public OrderUse useOfOrder(TakeOrderedAndProjectExec node, int child) {
      return Ties.canBeToldApart(node.sortOrder(), node.references(), node.child())
          ? OrderUse.READS
          : OrderUse.IGNORES;
    }

    @Override
    public SparkPlan createExec(TakeOrderedAndProjectExec node, Operator operator) {
      return new HalleyTakeExec(node, operator);
    }
  }
}
