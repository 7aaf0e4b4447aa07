package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.AggregateInputs;
import dev.halley.serde.AggregateOperators;
import dev.halley.serde.AggregateOperators.Grouping;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Operator;
import dev.halley.serde.OrderUse;
import dev.halley.serde.Settings;
import dev.halley.version.SparkApi;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;

/** The stages of an aggregation. */
final class AggregateStageSerdes {
  private AggregateStageSerdes() {}

  @AcceptsTypes(CARRIED)
  abstract static class Stage<T extends SparkPlan> extends RowOperatorSerdes.Fused<T> {
    @Extracts
    @AcceptsTypes(value = ORDERED, kernel = Kernels.GROUP_KEY)
    static Input<List<Expr>> keys(BaseAggregateExec stage) {
      return AggregateInputs.keys(stage);
    }

    @Extracts
    static Input<List<AggregateInputs.Function>> functions(BaseAggregateExec stage) {
      return AggregateInputs.functions(stage);
    }

    @Extracts
    static Input<Optional<List<Expr>>> results(BaseAggregateExec stage) {
      return AggregateInputs.results(stage);
    }

    /**
     * A stage that asks for no distribution already repeats keys across tasks. One that does ask
     * may give buffers too, but the DISTINCT aggregate above it counts on seeing each key once.
     */
    @Extracts
    static Grouping grouping(BaseAggregateExec stage, Settings settings) {
      if (stage instanceof SortAggregateExec) {
        return Grouping.SORTED;
      }
      boolean isMergedLater =
          stage.requiredChildDistributionExpressions().isEmpty()
              && (stage.aggregateExpressions().isEmpty() || AggregateInputs.givesBuffers(stage));
      // How often a key leaves depends on the order of the input, which would change a checksum,
      // or a stream's count of late rows.
      return isMergedLater
              && !stage.isStreaming()
              && !SparkApi.running().checksumsShuffles(settings.sql())
          ? Grouping.BEST_EFFORT
          : Grouping.HASHED;
    }

    /** Whether Spark would keep the buffers in an {@code UnsafeRow}, and not in objects. */
    @Extracts
    static boolean boundedBuffers(BaseAggregateExec stage, Settings settings) {
      boolean keepsVariables =
          stage.groupingExpressions().isEmpty()
              && settings.sql().wholeStageEnabled()
              && functionsOf(stage).noneMatch(ImperativeAggregate.class::isInstance);
      return !keepsVariables
          && !(stage instanceof ObjectHashAggregateExec)
          && functionsOf(stage)
              .flatMap(function -> Scala.list(function.aggBufferAttributes()).stream())
              .allMatch(buffer -> UnsafeRow.isMutable(buffer.dataType()));
    }

    @Extracts
    static Optional<Integer> sortsFrom(BaseAggregateExec stage, Settings settings) {
      return Optional.of(settings.sql().objectAggSortBasedFallbackThreshold())
          .filter(groups -> stage instanceof ObjectHashAggregateExec)
          .map(groups -> Math.max(1, groups));
    }

    /** Groups leave a hash table in the order in which they first appeared. */
    @Override
    public OrderUse useOfOrder(T node, int child) {
      boolean isHashed =
          !(node instanceof SortAggregateExec)
              && ((BaseAggregateExec) node).groupingExpressions().nonEmpty();
      return isHashed ? OrderUse.PASSES_ON : OrderUse.IGNORES;
    }

    Operator convert(
        List<Expr> keys,
        List<AggregateInputs.Function> functions,
        Optional<List<Expr>> results,
        Grouping grouping,
        boolean boundedBuffers,
        Optional<Integer> sortsFrom) {
      return AggregateOperators.aggregate(
          keys, functions, results, grouping, boundedBuffers, sortsFrom);
    }
  }

  /** A stage that may hold a function whose buffer only the engine that wrote it can read. */
  abstract static class OpaqueStage<T extends SparkPlan> extends Stage<T> {
    @Unsupported(
        reason = "Halley's shuffle is off, and both stages must keep partial results in one format",
        remedy = "spark.halley.shuffle.enabled=true")
    static boolean shuffleIsOff(BaseAggregateExec stage, Settings settings) {
      return !settings.get(Settings.SHUFFLE) && hasOpaqueBuffer(stage);
    }

    @Unsupported(
        reason = "a streaming query saves its partial results, which must have Spark's format")
    static boolean savesBuffers(BaseAggregateExec stage) {
      return stage.isStreaming() && hasOpaqueBuffer(stage);
    }
  }

  @Serde(of = HashAggregateExec.class)
  abstract static class Hash extends Stage<HashAggregateExec> {}

  @Serde(of = ObjectHashAggregateExec.class)
  abstract static class ObjectHash extends OpaqueStage<ObjectHashAggregateExec> {}

  @Serde(of = SortAggregateExec.class)
  abstract static class Sorted extends OpaqueStage<SortAggregateExec> {}

  private static boolean hasOpaqueBuffer(BaseAggregateExec stage) {
    return functionsOf(stage).anyMatch(TypedImperativeAggregate.class::isInstance);
  }

  private static Stream<AggregateFunction> functionsOf(BaseAggregateExec stage) {
    return Scala.list(stage.aggregateExpressions()).stream()
        .map(AggregateExpression::aggregateFunction);
  }
}
