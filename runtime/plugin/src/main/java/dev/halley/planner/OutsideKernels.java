package dev.halley.planner;

import dev.halley.engine.EngineException;
import dev.halley.engine.KernelLibraries;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import dev.halley.serde.declared.KernelRow;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether the kernels that a serde takes from an author's library can run in this JVM. */
final class OutsideKernels {
  private static final Logger LOG = LoggerFactory.getLogger(OutsideKernels.class);

  /** The first answer stands, because a query cannot change its route halfway. */
  private static final Map<Class<?>, Optional<String>> PROBLEMS = new ConcurrentHashMap<>();

  private OutsideKernels() {}

  static Optional<Reason> obstacle(NodeSerde<?, ?> serde, Object node) {
    return PROBLEMS
        .computeIfAbsent(serde.getClass(), unused -> problem(serde))
        .map(
            why ->
                Reason.of(Reason.Code.DISABLED, node, why)
                    .remediedBy(
                        new Remedy.Advice(
                            "build that jar again, for this platform and this version of Halley")));
  }

  private static Optional<String> problem(NodeSerde<?, ?> serde) {
    Optional<String> problem =
        serde.declarations().kernelRows().stream()
            .flatMap(row -> problem(row).stream())
            .findFirst();
    problem.ifPresent(why -> LOG.warn("Halley disables {}: {}", SerdeJar.describe(serde), why));
    return problem;
  }

  private static Optional<String> problem(KernelRow row) {
    try {
      return KernelLibraries.of(row.kernel())
          .filter(library -> !new KernelManifest(KernelLibraries.load(library)).covers(row))
          .map(
              library ->
                  "the library of %s lacks %s%s".formatted(library, row.kernel(), row.signature()));
    } catch (EngineException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }
}
