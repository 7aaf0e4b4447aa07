package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.BlockWriter;
import dev.halley.proto.PlanNode;
import java.util.List;

/** Builds the step that splits rows into partitions for an exchange. No builder can fail. */
@Builds
public final class ExchangeOperators {
  private ExchangeOperators() {}

  public static Operator single() {
    return writer(new Encoder(), to(1).setSingle(BlockWriter.Single.getDefaultInstance()));
  }

  /** Partitions as Spark's Murmur3 hash of the keys does. */
  public static Operator hash(List<Expr> keys, int partitions) {
    Encoder encoder = new Encoder();
    var hash = BlockWriter.Keys.newBuilder().addAllKeys(encoder.expressions(keys));
    return writer(encoder, to(partitions).setHash(hash));
  }

  /** Sends each row to the partition that the only key, an int, gives. */
  public static Operator direct(List<Expr> keys, int partitions) {
    Encoder encoder = new Encoder();
    var key = BlockWriter.Keys.newBuilder().addAllKeys(encoder.expressions(keys));
    return writer(encoder, to(partitions).setDirect(key));
  }

  /** Partitions by ranges of the keys. The exchange samples the bounds when it runs. */
  public static Operator range(List<SortKey> keys, int partitions) {
    Encoder encoder = new Encoder();
    var bounds = BlockWriter.Bounds.newBuilder().addAllKeys(encoder.sortKeys(keys));
    return writer(encoder, to(partitions).setRange(bounds));
  }

  /** Deals the rows out in turn: as they come, or {@code sorted} as Spark sorts them for this. */
  public static Operator roundRobin(int partitions, boolean sorted) {
    var roundRobin = BlockWriter.RoundRobin.newBuilder().setSorted(sorted);
    return writer(new Encoder(), to(partitions).setRoundRobin(roundRobin));
  }

  private static BlockWriter.Builder to(int partitions) {
    return BlockWriter.newBuilder().setPartitions(partitions);
  }

  private static Operator writer(Encoder encoder, BlockWriter.Builder writer) {
    return encoder.operator(PlanNode.newBuilder().setBlockWriter(writer));
  }
}
