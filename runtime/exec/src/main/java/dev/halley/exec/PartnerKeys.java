package dev.halley.exec;

import dev.halley.proto.Join;
import dev.halley.types.WireValues;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;

/**
 * A finished exchange on the other side of a join, and which of its columns must equal which of
 * this side's.
 *
 * @param partner a shuffle or a broadcast of Halley's
 */
public record PartnerKeys(SparkPlan partner, List<Integer> theirColumns, List<Integer> ownColumns) {

  /** The columns of the {@link #broadcast}. */
  List<DataType> types() {
    return columns().stream().map(Scala.outputTypes(partner)::get).toList();
  }

  private List<Integer> columns() {
    return partner instanceof HalleyBroadcastExchangeExec
        ? IntStream.range(0, partner.output().size()).boxed().toList()
        : theirColumns;
  }

  /** Reads a shuffle's keys in a job of their own. */
  HalleyBroadcastExchangeExec.Shared broadcast() {
    if (partner instanceof HalleyBroadcastExchangeExec whole) {
      return whole.shared();
    }
    var rows = ((HalleyShuffleExchangeExec) partner).readAgain();
    var blocks = Pipeline.reading(rows, partner).keeping(theirColumns).inOnePartition();
    return new HalleyBroadcastExchangeExec.Shared(
        UUID.randomUUID().getLeastSignificantBits(),
        BroadcastBlocks.broadcast(partner.sparkContext(), BroadcastBlocks.collect(blocks)));
  }

  /** Joins rows of so many columns with the {@link #broadcast}. */
  Join join(Join.Kind kind, int width) {
    Join.Builder join = Join.newBuilder().setKind(kind);
    for (int key = 0; key < theirColumns.size(); key++) {
      int theirs = columns().indexOf(theirColumns.get(key));
      var type = WireValues.type(types().get(theirs));
      join.addLeftKeys(WireColumns.column(ownColumns.get(key), type));
      join.addRightKeys(WireColumns.column(width + theirs, type));
    }
    return join.build();
  }
}
