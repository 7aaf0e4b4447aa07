package dev.halley.planner;

import dev.halley.engine.KernelLibraries;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.SerdeRegistry;
import java.io.File;
import java.lang.reflect.Constructor;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * @param failures why some serdes could not be loaded, by their class of node, which is empty if
 *     not even that is known
 */
record SerdeJar(
    String name, String fingerprint, List<NodeSerde<?, ?>> serdes, Map<String, String> failures) {
  private static final Logger LOG = LoggerFactory.getLogger(SerdeJar.class);
  private static final String OWN = "dev.halley.serdes.";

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

  static SerdeJar of(SerdeRegistry registry) {
    String name = registry.getClass().getPackageName();
    SerdeJar jar =
        new SerdeJar(name, registry.manifestFingerprint(), new ArrayList<>(), new HashMap<>());
    try {
      registry.entries().forEach(entry -> jar.load(entry, registry.getClass().getClassLoader()));
    } catch (LinkageError e) {
      jar.fail("", "the Halley add-on " + name, e);
    }
    return jar;
  }

  /** A serde for a class that is absent has no work, so it is left out in silence. */
  private void load(SerdeRegistry.Entry entry, ClassLoader loader) {
    if (!entry.target().isEmpty() && !exists(entry.target(), loader)) {
      return;
    }
    SerdeKey key = new SerdeKey(entry.nodeClass(), entry.target(), entry.method());
    try {
      Constructor<?> serde =
          Class.forName(entry.serdeClass(), true, loader)
              .getConstructor(String.class, SerdeKey.class);
      serdes.add((NodeSerde<?, ?>) serde.newInstance(entry.settingName(), key));
    } catch (ReflectiveOperationException | LinkageError e) {
      if (exists(entry.nodeClass(), loader)) {
        fail(entry.nodeClass(), "the part of " + name + " for " + entry.settingName(), e);
      }
    }
  }

  private static boolean exists(String className, ClassLoader loader) {
    try {
      Class.forName(className, false, loader);
      return true;
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return false;
    }
  }

  private void fail(String nodeClass, String what, Throwable cause) {
    LOG.warn("Halley could not load {}", what, cause);
    failures.put(nodeClass, what + " could not be loaded");
  }

  /** The class that the author wrote, and where it comes from. */
  static String describe(NodeSerde<?, ?> serde) {
    Class<?> written = Objects.requireNonNull(serde.getClass().getSuperclass());
    return "the serde " + written.getName() + fileOf(written).map(jar -> " in " + jar).orElse("");
  }

  /** The name of the jar or folder that holds a class. */
  static Optional<String> fileOf(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .map(place -> new File(place.getPath()).getName());
  }

  static boolean isOwn(NodeSerde<?, ?> serde) {
    return serde.getClass().getName().startsWith(OWN);
  }

  boolean isOwn() {
    return (name + ".").startsWith(OWN);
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
          "its Java code was built for the native library %s, but its jar holds %s"
              .formatted(fingerprint, library.fingerprint()));
    }
    return serdes.stream()
        .flatMap(serde -> serde.declarations().kernelRows().stream())
        .filter(row -> KernelLibraries.of(row.kernel()).isEmpty() && !library.covers(row))
        .findFirst()
        .map(
            row ->
                "the Halley add-on %s needs the native function %s%s, which this version of Halley lacks"
                    .formatted(name, row.kernel(), row.signature()));
  }
}
