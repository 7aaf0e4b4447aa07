package dev.halley.planner;

import dev.halley.engine.NativeLibrary;
import dev.halley.exec.PlanNodes;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Operator;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The serdes of every jar on Spark's class path, ours and anyone's. */
public final class Registry {
  private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
  private static final Registry LOADED =
      new Registry(
          SerdeJar.findAll(Utils.getContextOrSparkClassLoader()),
          NativeLibrary.problem().isEmpty() ? new KernelManifest(NativeLibrary.manifest()) : null);

  /** For each class of node, the serdes from the most specific key to the least. */
  private final Map<String, List<NodeSerde<?, ?>>> serdes = new LinkedHashMap<>();

  /** Why a serde for a class of node is left out. */
  private final Map<String, String> disabled = new HashMap<>();

  /** What is wrong with the jars that cannot even say which nodes they claim. */
  private final List<String> unreadable = new ArrayList<>();

  private @Nullable String problem = "part of its own jar could not be loaded";

  /** Without a library nothing runs natively, so there is nothing to compare the jars with. */
  Registry(List<SerdeJar> jars, @Nullable KernelManifest library) {
    for (SerdeJar jar : jars) {
      String mismatch = library == null ? null : jar.mismatch(library).orElse(null);
      if (jar.isOwn()) {
        problem = mismatch;
      }
      if (jar.isOwn() || mismatch == null) {
        jar.serdes().forEach(serde -> register(serde, jar));
      } else {
        LOG.warn("Halley disables a jar: {}", mismatch);
        jar.serdes().forEach(serde -> disabled.put(serde.key().nodeClass(), mismatch));
      }
      jar.failures()
          .forEach(
              (nodeClass, failure) -> {
                if (nodeClass.isEmpty()) {
                  unreadable.add(failure);
                } else {
                  disabled.put(nodeClass, failure);
                }
              });
    }
  }

  /** The first claim on a key holds, unless it has no native route and a later one has. */
  private void register(NodeSerde<?, ?> serde, SerdeJar jar) {
    List<NodeSerde<?, ?>> rivals =
        serdes.computeIfAbsent(serde.key().nodeClass(), unused -> new ArrayList<>());
    if (isNative(serde)) {
      rivals.removeIf(earlier -> earlier.key().equals(serde.key()) && !isNative(earlier));
    }
    for (NodeSerde<?, ?> earlier : rivals) {
      if (earlier.key().equals(serde.key())) {
        LOG.warn(
            "Halley ignores the serde for {} in {}, because {} claimed it first",
            serde.getClassName(),
            jar.name(),
            earlier.getClass().getPackageName());
        return;
      }
    }
    rivals.add(serde);
    rivals.sort(Comparator.comparing(each -> -each.key().specificity()));
  }

  /** Whether the serde has a native route for any node. */
  public static boolean isNative(NodeSerde<?, ?> serde) {
    return !serde.declarations().overloads().isEmpty();
  }

  public static Registry get() {
    return LOADED;
  }

  public Collection<FunctionSerde<?>> functions() {
    return all()
        .filter(FunctionSerde.class::isInstance)
        .<FunctionSerde<?>>map(FunctionSerde.class::cast)
        .toList();
  }

  public Collection<PlanSerde<?>> operators() {
    return all()
        .filter(PlanSerde.class::isInstance)
        .<PlanSerde<?>>map(PlanSerde.class::cast)
        .toList();
  }

  /** Those that come from other jars than Halley's. */
  public Collection<FunctionSerde<?>> addedFunctions() {
    return functions().stream().filter(serde -> !SerdeJar.isOwn(serde)).toList();
  }

  private Stream<NodeSerde<?, ?>> all() {
    return serdes.values().stream().flatMap(List::stream);
  }

  public Optional<FunctionSerde<Expression>> function(Expression expression) {
    return this.<Expression, Expr>find(expression).map(serde -> (FunctionSerde<Expression>) serde);
  }

  public Optional<PlanSerde<SparkPlan>> operator(SparkPlan plan) {
    return this.<SparkPlan, Operator>find(plan).map(serde -> (PlanSerde<SparkPlan>) serde);
  }

  public boolean readsRows(SparkPlan plan) {
    return operator(PlanNodes.sparkNode(plan)).filter(PlanSerde::readsRows).isPresent();
  }

  Optional<ExpressionSerde<Expression>> expression(Expression expression) {
    return function(expression)
        .filter(ExpressionSerde.class::isInstance)
        .map(serde -> (ExpressionSerde<Expression>) serde);
  }

  /** Whether the node has a serde that states this fact about it. */
  boolean says(Expression node, BiPredicate<ExpressionSerde<Expression>, Expression> fact) {
    return expression(node).filter(serde -> fact.test(serde, node)).isPresent();
  }

  @SuppressWarnings("unchecked") // Each serde stands under the class of its nodes.
  private <T, W> Optional<NodeSerde<T, W>> find(T node) {
    for (NodeSerde<?, ?> each : serdes.getOrDefault(node.getClass().getName(), List.of())) {
      NodeSerde<T, W> serde = (NodeSerde<T, W>) each;
      if (serde.key().specificity() == 0
          || serde.key().covers(SerdeFailure.blaming(serde, () -> serde.wrapped(node)))) {
        return Optional.of(serde);
      }
    }
    return Optional.empty();
  }

  /** Why the registry cannot be used at all, if it cannot. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** What the node is, and what is wrong with any jar that may have claimed it. */
  List<Reason> whyNoSerde(Object node) {
    Stream<Reason> jars =
        Stream.concat(
                Stream.ofNullable(disabled.get(node.getClass().getName())), unreadable.stream())
            .map(
                why ->
                    Reason.of(Reason.Code.DISABLED, node, why)
                        .remediedBy(
                            new Remedy.Advice(
                                "upgrade Halley, or rebuild that jar against this version")));
    Optional<Reason> known =
        node instanceof SparkPlan operator ? SparkOperators.reasonFor(operator) : Optional.empty();
    return Stream.concat(Stream.of(known.orElseGet(() -> unknown(node))), jars).toList();
  }

  private static Reason unknown(Object node) {
    String kind = node instanceof SparkPlan ? "operator" : "function";
    String origin =
        SerdeJar.fileOf(node.getClass()).map(jar -> ", which comes from " + jar).orElse("");
    return Reason.of(Reason.Code.NO_SERDE, node, "Halley does not know this " + kind + origin);
  }
}
