package dev.halley.serde;

import dev.halley.annotations.Builds;
import dev.halley.proto.FrameEdge;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Window;
import dev.halley.proto.WindowGroupLimit;
import java.util.List;

/** Builds the window operators, for {@code convert}. No builder can fail. */
@Builds
public final class WindowOperators {
  private WindowOperators() {}

  /** A window or aggregate function, and its frame. */
  public record Function(Expr call, Edge lower, Edge upper) {}

  /** One end of a frame, which includes it. */
  public sealed interface Edge {
    /** That end of the partition. */
    record Unbounded() implements Edge {}

    /** This many rows after the current one. */
    record Rows(int offset) implements Edge {}

    /** The rows that sort equal to the current one. */
    record Peers() implements Edge {}

    /** A value of the only order key. */
    record Value(Expr value) implements Edge {}

    /** How far along the order that value is from the current row's, in the key's decimal type. */
    record Distance(Expr distance) implements Edge {}
  }

  /** Appends {@code results} to an input that is sorted by {@code partition} and {@code order}. */
  public static Operator window(
      List<Expr> partition, List<SortKey> order, List<Function> functions, List<Expr> results) {
    Encoder encoder = new Encoder();
    Window.Builder window =
        Window.newBuilder()
            .addAllPartition(encoder.expressions(partition))
            .addAllOrder(encoder.sortKeys(order))
            .addAllResults(encoder.expressions(results));
    for (Function function : functions) {
      window
          .addFunctionsBuilder()
          .setCall(encoder.expression(function.call()))
          .setLower(edge(encoder, function.lower()))
          .setUpper(edge(encoder, function.upper()));
    }
    return encoder.operator(PlanNode.newBuilder().setWindow(window));
  }

  /** Drops the rows of such an input whose {@code rank} exceeds {@code limit}. */
  public static Operator groupLimit(
      List<Expr> partition, List<SortKey> order, Expr rank, int limit) {
    Encoder encoder = new Encoder();
    WindowGroupLimit.Builder wire =
        WindowGroupLimit.newBuilder()
            .addAllPartition(encoder.expressions(partition))
            .addAllOrder(encoder.sortKeys(order))
            .setRank(encoder.expression(rank))
            .setLimit(Math.max(0, limit));
    return encoder.operator(PlanNode.newBuilder().setWindowGroupLimit(wire));
  }

  private static FrameEdge.Builder edge(Encoder encoder, Edge edge) {
    FrameEdge.Builder wire = FrameEdge.newBuilder();
    if (edge instanceof Edge.Rows rows) {
      wire.setRows(rows.offset());
    } else if (edge instanceof Edge.Peers) {
      wire.setPeers(FrameEdge.Peers.getDefaultInstance());
    } else if (edge instanceof Edge.Value value) {
      wire.setValue(encoder.expression(value.value()));
    } else if (edge instanceof Edge.Distance distance) {
      wire.setDistance(encoder.expression(distance.distance()));
    }
    return wire;
  }
}
