package dev.halley.serde.internal;

import dev.halley.proto.Absent;
import dev.halley.proto.Dispatch;
import dev.halley.proto.Lambda;
import dev.halley.proto.Node;
import dev.halley.serde.Expr;
import dev.halley.types.WireValues;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.QueryContext;
import org.apache.spark.sql.types.DataType;

/** The framework's side of {@link Expr} and {@link Operator}. Not for serdes, and not stable. */
public final class Wire {
  private static final AtomicLong SITE_IDS = new AtomicLong();

  private static final Map<String, Long> LOCALE_SITE_IDS = new ConcurrentHashMap<>();

  private Wire() {}

  public static Expr column(int position, DataType type) {
    return new Expr(node(type).setColumn(position), List.of());
  }

  public static Expr parameter(long id, DataType type) {
    return new Expr(node(type).setParameter(id), List.of());
  }

  public static Expr variable(long id, DataType type) {
    return new Expr(node(type).setVariable(id), List.of());
  }

  public static Expr absent(DataType type) {
    return new Expr(node(type).setAbsent(Absent.getDefaultInstance()), List.of());
  }

  public static Expr lambda(List<Long> variables, Expr body, DataType type) {
    Lambda.Builder lambda = Lambda.newBuilder().addAllVariables(variables);
    return new Expr(node(type).setLambda(lambda), List.of(body));
  }

  public static Expr dispatch(
      Serializable site, boolean deterministic, List<Expr> inputs, DataType type) {
    Dispatch.Builder dispatch =
        Dispatch.newBuilder().setSite(SITE_IDS.incrementAndGet()).setDeterministic(deterministic);
    return new Expr(node(type).setDispatch(dispatch), inputs, site);
  }

  /**
   * Lets an executor run {@code site} in place of a call's kernel. Calls of one kernel share an id,
   * so that the engine still finds those that are equal.
   */
  public static Expr withLocaleSite(Expr call, Serializable site) {
    long id =
        LOCALE_SITE_IDS.computeIfAbsent(
            call.node().getCall().getKernel(), kernel -> SITE_IDS.incrementAndGet());
    Node.Builder node = call.node().toBuilder();
    node.getCallBuilder().setLocaleSite(id);
    return new Expr(node, call.children(), site);
  }

  /** Names the arguments that Spark's code takes for the rows that a call's kernel declines. */
  static Expr withRemainder(Expr call, List<Integer> inputs) {
    Node.Builder node = call.node().toBuilder();
    node.getCallBuilder().getRemainderBuilder().addAllInputs(inputs);
    return new Expr(node, call.children());
  }

  /** Whether a call's kernel may decline rows, and nothing answers for them yet. */
  public static boolean awaitsSite(Expr call) {
    return call.node().getCall().hasRemainder() && call.site() == null;
  }

  /** Has {@code site} answer for the rows that a call's kernel declines. */
  public static Expr withRemainderSite(Expr call, Serializable site) {
    Node.Builder node = call.node().toBuilder();
    node.getCallBuilder().getRemainderBuilder().setSite(SITE_IDS.incrementAndGet());
    return new Expr(node, call.children(), site);
  }

  /** Has the errors of a call name {@code context}, its place in the user's query. */
  public static Expr withOrigin(Expr call, QueryContext context) {
    return call.node().hasCall() && call.node().getOrigin() == 0 && call.site() == null
        ? new Expr(
            call.node().toBuilder().setOrigin(SITE_IDS.incrementAndGet()),
            call.children(),
            new QueryContext[] {context})
        : call;
  }

  /** Gives a call that has no type yet the type of the Catalyst node that it stands for. */
  public static Expr typed(Expr expr, DataType type) {
    return expr.node().hasType()
        ? expr
        : new Expr(
            expr.node().toBuilder().setType(WireValues.type(type)), expr.children(), expr.site());
  }

  private static Node.Builder node(DataType type) {
    return Node.newBuilder().setType(WireValues.type(type));
  }
}
