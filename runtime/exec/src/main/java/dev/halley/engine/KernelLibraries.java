package dev.halley.engine;

import com.google.protobuf.Message;
import dev.halley.proto.Call;
import dev.halley.proto.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.util.Utils;

/**
 * Loads the libraries of kernels that come in authors' jars, once for each JVM. A library goes by
 * the name of its Java class, with which the names of its kernels start.
 */
public final class KernelLibraries {
  private static final Map<String, String> MANIFESTS = new ConcurrentHashMap<>();

  private KernelLibraries() {}

  /** Empty for a kernel of Halley's own. */
  public static Optional<String> of(String kernel) {
    int dot = kernel.lastIndexOf('.');
    return dot < 0 ? Optional.empty() : Optional.of(kernel.substring(0, dot));
  }

  /** The libraries that a plan calls. Planning has loaded each. */
  public static List<String> calledBy(Plan plan) {
    return MANIFESTS.isEmpty() ? List.of() : calledIn(plan).distinct().toList();
  }

  private static Stream<String> calledIn(Object part) {
    if (part instanceof Call call) {
      return of(call.getKernel()).stream();
    } else if (part instanceof Message message) {
      return message.getAllFields().values().stream().flatMap(KernelLibraries::calledIn);
    }
    return part instanceof List<?> parts
        ? parts.stream().flatMap(KernelLibraries::calledIn)
        : Stream.empty();
  }

  /** Returns the library's manifest, or throws an {@link EngineException} that says why not. */
  public static String load(String library) {
    NativeLibrary.require();
    return MANIFESTS.computeIfAbsent(
        library,
        name -> {
          try {
            return unpack(name);
          } catch (IOException | ReflectiveOperationException | EngineException e) {
            String why = e instanceof EngineException ? e.getMessage() : e.toString();
            throw new EngineException("the library of " + name + " cannot run here: " + why);
          }
        });
  }

  private static String unpack(String library) throws IOException, ReflectiveOperationException {
    Class<?> manifest =
        Class.forName(library + "$Manifest", true, Utils.getContextOrSparkClassLoader());
    String fingerprint = (String) manifest.getField("fingerprint").get(null);
    String platform = NativeLibrary.platform();
    String suffix = System.mapLibraryName("").replaceFirst("^lib", "");
    String resource = "/" + library.replace('.', '/') + "-" + platform + suffix;
    try (InputStream bytes = manifest.getResourceAsStream(resource)) {
      if (bytes == null) {
        throw new EngineException("its jar has no build for " + platform);
      }
      // Only this user can enter a new temporary directory, so nobody can swap the file.
      Path directory = Files.createTempDirectory("halley");
      Path file = directory.resolve("kernels" + suffix);
      try {
        Files.copy(bytes, file);
        return Native.loadLibrary(file.toString(), library, fingerprint);
      } finally {
        Files.deleteIfExists(file);
        Files.delete(directory);
      }
    }
  }
}
