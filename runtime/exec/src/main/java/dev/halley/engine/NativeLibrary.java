package dev.halley.engine;

import dev.halley.proto.Expression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.c.jni.JniLoader;

/** Loads the engine from the jar, once. */
public final class NativeLibrary {
  /** The parts of x86-64-v3 that came last; a CPU that has these has the rest. */
  private static final List<String> X86_BASELINE = List.of("avx2", "bmi2", "fma", "movbe");

  private static volatile boolean loaded;
  private static final Supplier<Optional<String>> FIRST_PROBLEM =
      new Lazy<>(NativeLibrary::attempt)::get;

  private NativeLibrary() {}

  /**
   * Why the engine cannot run in this JVM, if it cannot. The first answer stands, because a query
   * cannot change its engine halfway.
   */
  public static Optional<String> problem() {
    return FIRST_PROBLEM.get();
  }

  /** The kernel manifest of the loaded library, as JSON. */
  public static String manifest() {
    require();
    return Native.manifest();
  }

  /** Whether an expression can fail on some row. A dispatched one always can. */
  public static boolean canFail(Expression expression) {
    require();
    return expression.getNodesList().stream().anyMatch(node -> node.hasCall() || node.hasDispatch())
        && Native.canFail(expression.toByteArray());
  }

  /** Each task tries afresh, since a disk that was full for one may not be for the next. */
  static void require() {
    Optional<String> problem = loaded ? Optional.empty() : attempt();
    if (problem.isPresent()) {
      throw new EngineException(
          "Halley cannot run here: " + problem.get() + ". Set spark.halley.enabled=false.");
    }
  }

  /**
   * Loads on a thread of its own. Cancelling a task interrupts its thread, which closes any file
   * that the thread has open through a channel. And a class that fails to initialise fails for
   * good.
   */
  private static synchronized Optional<String> attempt() {
    if (loaded) {
      return Optional.empty();
    }
    // Spark's functions read its settings under a lock, which this thread may hold.
    long variations = Variations.holding();
    return CompletableFuture.supplyAsync(() -> load(variations), NativeLibrary::startLoader).join();
  }

  /**
   * The thread outlives its work. Mimalloc takes the one that loads it for the main thread, and
   * crashes on a later thread that is given the same stack, and so the same identity.
   */
  private static void startLoader(Runnable work) {
    Thread loader =
        new Thread(
            () -> {
              work.run();
              if (loaded) {
                new Semaphore(0).acquireUninterruptibly();
              }
            },
            "halley-loader");
    loader.setDaemon(true);
    loader.start();
  }

  private static Optional<String> load(long variations) {
    String platform = platform();
    String name = System.mapLibraryName("halley");
    try (InputStream library =
        NativeLibrary.class.getResourceAsStream("/dev/halley/native/" + platform + "/" + name)) {
      if (library == null) {
        return Optional.of("this jar has no native library for " + platform);
      }
      List<String> missing = platform.equals("linux-x86_64") ? missingCpuFeatures() : List.of();
      if (!missing.isEmpty()) {
        return Optional.of(
            "the native library needs an x86-64-v3 CPU, and this one lacks " + missing);
      }
      // Arrow unpacks a library too, and would otherwise do so while it initialises a class.
      JniLoader.get().ensureLoaded();
      // Only this user can enter a new temporary directory, so nobody can swap the file.
      Path directory = Files.createTempDirectory("halley");
      Path file = directory.resolve(name);
      try {
        Files.copy(library, file);
        System.load(file.toString());
        Native.follow(variations);
        loaded = true;
      } finally {
        Files.deleteIfExists(file);
        Files.delete(directory);
      }
      return Optional.empty();
    } catch (IOException | IllegalStateException | UnsatisfiedLinkError e) {
      return Optional.of("the native library could not be loaded (" + e + ")");
    }
  }

  /** As Rust spells it. */
  static String platform() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace("mac os x", "macos");
    return os + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  private static List<String> missingCpuFeatures() throws IOException {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      String line = lines.filter(each -> each.startsWith("flags")).findFirst().orElse("");
      List<String> flags = List.of(line.split("\\s+"));
      return X86_BASELINE.stream().filter(feature -> !flags.contains(feature)).toList();
    }
  }
}
