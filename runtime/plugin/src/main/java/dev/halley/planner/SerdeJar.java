package dev.halley.planner;

import dev.halley.serde.NodeSerde;
import dev.halley.serde.SerdeRegistry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The serdes of one compilation.
 *
 * @param name the package of its registry
 * @param fingerprint that of the manifest against which it was compiled
 */
record SerdeJar(String name, String fingerprint, List<NodeSerde<?, ?>> serdes) {
  private static final Logger LOG = LoggerFactory.getLogger(SerdeJar.class);
  private static final String OWN = "dev.halley.serdes";

  /** Bounds the search on a class path that cannot be read at all, where every step fails. */
  private static final int MAX_FAILURES = 100;

  /** Halley's own, and then the others in class path order. One that cannot load is left out. */
  static List<SerdeJar> findAll(ClassLoader loader) {
    List<SerdeJar> jars = new ArrayList<>();
    Iterator<SerdeRegistry> registries = ServiceLoader.load(SerdeRegistry.class, loader).iterator();
    for (int failures = 0; failures < MAX_FAILURES; ) {
      try {
        if (!registries.hasNext()) {
          break;
        }
        jars.add(of(registries.next()));
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        failures++;
        LOG.warn("Halley ignores a jar of serdes that it cannot load", e);
      }
    }
    jars.sort(Comparator.comparing(jar -> !jar.isOwn()));
    return jars;
  }

  private static SerdeJar of(SerdeRegistry registry) {
    List<NodeSerde<?, ?>> serdes = new ArrayList<>(registry.functions());
    serdes.addAll(registry.nativeExecs());
    serdes.addAll(registry.sinks());
    return new SerdeJar(
        registry.getClass().getPackageName(), registry.manifestFingerprint(), serdes);
  }

  boolean isOwn() {
    return name.equals(OWN);
  }

  /**
   * Why the jar cannot run on a library. Halley's own is built with one library, and runs on no
   * other. Any other jar runs wherever the rows that it uses still exist.
   */
  Optional<String> mismatch(KernelManifest library) {
    if (fingerprint.equals(library.fingerprint())) {
      return Optional.empty();
    }
    if (isOwn()) {
      return Optional.of(
          "its serdes were compiled against the kernel manifest %s, but the native library has %s"
              .formatted(fingerprint, library.fingerprint()));
    }
    return serdes.stream()
        .flatMap(serde -> serde.declarations().kernelRows().stream())
        .filter(row -> !library.covers(row))
        .findFirst()
        .map(
            row ->
                "the serdes in %s need the kernel %s%s, which this version of Halley lacks"
                    .formatted(name, row.kernel(), row.signature()));
  }
}
