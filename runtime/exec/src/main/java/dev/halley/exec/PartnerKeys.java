package dev.halley.exec;

import dev.halley.proto.Join;
import dev.halley.types.WireValues;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.types.DataType;

/**
 * The finished shuffle on the other side of a join, and which of its columns must equal which of
 * this side's.
 */
public record PartnerKeys(
    HalleyShuffleExchangeExec partner, List<Integer> theirColumns, List<Integer> ownColumns) {

  List<DataType> types() {
    return theirColumns.stream().map(Scala.outputTypes(partner)::get).toList();
  }

  /** Reads the partner's keys in a job of their own. */
  HalleyBroadcastExchangeExec.Shared broadcast() {
    var blocks =
        Pipeline.reading(partner.readAgain(), partner).keeping(theirColumns).inOnePartition();
    return new HalleyBroadcastExchangeExec.Shared(
        UUID.randomUUID().getLeastSignificantBits(),
        BroadcastBlocks.broadcast(partner.sparkContext(), BroadcastBlocks.collect(blocks)));
  }

  /** Keeps those rows of so many columns that have a match in the {@link #broadcast}. */
  Join semiJoin(int width) {
    Join.Builder join = Join.newBuilder().setKind(Join.Kind.LEFT_SEMI);
    List<DataType> types = types();
    for (int key = 0; key < types.size(); key++) {
      var type = WireValues.type(types.get(key));
      join.addLeftKeys(WireColumns.column(ownColumns.get(key), type));
      join.addRightKeys(WireColumns.column(width + key, type));
    }
    return join.build();
  }
}
