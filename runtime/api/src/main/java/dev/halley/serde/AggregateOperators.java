package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.Aggregate;
import dev.halley.proto.AggregateCall;
import dev.halley.proto.PlanNode;
import java.util.List;
import java.util.Optional;

/** Builds a stage of an aggregation, for {@code convert}. No builder can fail. */
@Builds
public final class AggregateOperators {
  private AggregateOperators() {}

  /** How a stage finds its groups. */
  public enum Grouping {
    /** Each key leaves once. */
    HASHED,
    /** A later stage merges the output, so a key may leave many times. */
    BEST_EFFORT,
    /** The input is sorted by the keys, and so is the output. */
    SORTED
  }

  /**
   * One stage, partial or final.
   *
   * @param results over the keys and the functions' values; empty to give the keys and buffers
   * @param boundedBuffers whether a decimal sum turns null as soon as it overflows
   * @param sortsFrom the number of groups at which Spark switches from hashing to sorting, if it
   *     does
   */
  public static Operator aggregate(
      List<Expr> keys,
      List<AggregateInputs.Function> functions,
      Optional<List<Expr>> results,
      Grouping grouping,
      boolean boundedBuffers,
      Optional<Integer> sortsFrom) {
    Encoder encoder = new Encoder();
    Aggregate.Builder stage =
        Aggregate.newBuilder()
            .addAllKeys(encoder.expressions(keys))
            .setGrouping(Aggregate.Grouping.valueOf(grouping.name()))
            .setBoundedBuffers(boundedBuffers);
    sortsFrom.ifPresent(stage::setSortsFrom);
    for (AggregateInputs.Function function : functions) {
      AggregateCall.Builder call = stage.addFunctionsBuilder();
      call.setCall(encoder.expression(function.call())).setMerges(function.merges());
      function.filter().map(encoder::expression).ifPresent(call::setFilter);
    }
    results.ifPresent(
        columns -> stage.getResultsBuilder().addAllColumns(encoder.expressions(columns)));
    return encoder.operator(PlanNode.newBuilder().setAggregate(stage));
  }
}
