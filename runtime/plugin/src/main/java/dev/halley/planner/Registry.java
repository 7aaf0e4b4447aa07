package dev.halley.planner;

import dev.halley.engine.NativeLibrary;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.SerdeKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  private final Map<SerdeKey, FunctionSerde<?>> functions = new LinkedHashMap<>();
  private final Map<SerdeKey, PlanSerde<?>> operators = new LinkedHashMap<>();

  /** Why the serde of a key is left out. */
  private final Map<SerdeKey, String> disabled = new HashMap<>();

  private @Nullable String problem = "its own serdes could not be loaded";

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
        jar.serdes().forEach(serde -> disabled.put(serde.key(), mismatch));
      }
    }
  }

  private void register(NodeSerde<?, ?> serde, SerdeJar jar) {
    NodeSerde<?, ?> earlier =
        serde instanceof FunctionSerde<?> function
            ? functions.putIfAbsent(serde.key(), function)
            : operators.putIfAbsent(serde.key(), (PlanSerde<?>) serde);
    if (earlier != null) {
      LOG.warn(
          "Halley ignores the serde for {} in {}, because {} claimed it first",
          serde.getClassName(),
          jar.name(),
          earlier.getClass().getPackageName());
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
    return Optional.ofNullable(problem);
  }

  Reason whyNoSerde(Object node) {
    String mismatch = disabled.get(SerdeKey.of(node));
    if (mismatch != null) {
      return Reason.of(Reason.Code.DISABLED, node, mismatch)
          .remediedBy(
              new Remedy.Advice("upgrade Halley, or rebuild that jar against this version"));
    }
    Reason reason =
        Reason.of(Reason.Code.NO_SERDE, node, "no serde covers " + node.getClass().getName());
    return node instanceof Expression
        ? reason.remediedBy(new Remedy.Advice("add a jar with a serde for it"))
        : reason;
  }
}
