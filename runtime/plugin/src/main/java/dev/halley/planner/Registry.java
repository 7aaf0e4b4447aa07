package dev.halley.planner;

import dev.halley.serde.FunctionSerde;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.SerdeRegistry;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.util.Utils;

/** The serdes of every jar on Spark's class path, ours and anyone's. */
public final class Registry {
  private static final Registry LOADED =
      new Registry(ServiceLoader.load(SerdeRegistry.class, Utils.getContextOrSparkClassLoader()));

  private final Map<SerdeKey, FunctionSerde<?>> functions = new LinkedHashMap<>();
  private final Map<SerdeKey, PlanSerde<?>> operators = new LinkedHashMap<>();

  private Registry(Iterable<SerdeRegistry> registries) {
    for (SerdeRegistry registry : registries) {
      registry.functions().forEach(serde -> functions.putIfAbsent(serde.key(), serde));
      registry.nativeExecs().forEach(serde -> operators.putIfAbsent(serde.key(), serde));
      registry.sinks().forEach(serde -> operators.putIfAbsent(serde.key(), serde));
    }
  }

  public static Registry get() {
    return LOADED;
  }

  public Collection<FunctionSerde<?>> functions() {
    return functions.values();
  }

  public Collection<PlanSerde<?>> operators() {
    return operators.values();
  }

  /** A call that no serde claims by its method goes to the serde for its node class, if any. */
  public Optional<FunctionSerde<?>> function(Expression expression) {
    SerdeKey key = SerdeKey.of(expression);
    SerdeKey any = new SerdeKey(key.nodeClass(), "", "");
    return Optional.ofNullable(functions.getOrDefault(key, functions.get(any)));
  }

  public Optional<PlanSerde<?>> operator(SparkPlan plan) {
    return Optional.ofNullable(operators.get(SerdeKey.of(plan)));
  }

  /** Why the registry cannot be used at all, if it cannot. */
  Optional<String> problem() {
    return operators.isEmpty()
        ? Optional.of("no serde registry is on the class path")
        : Optional.empty();
  }

  Reason whyNoSerde(Object node) {
    Reason reason =
        Reason.of(Reason.Code.NO_SERDE, node, "no serde covers " + node.getClass().getName());
    return node instanceof Expression
        ? reason.remediedBy(new Remedy.Advice("add a jar with a serde for it"))
        : reason;
  }
}
