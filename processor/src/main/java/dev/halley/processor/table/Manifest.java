package dev.halley.processor.table;

import java.util.List;
import java.util.Map;

/** What the native library can evaluate, as its build exported it. */
public record Manifest(String fingerprint, Map<String, Kernel> kernels) {
  /** Not under META-INF: in a jar, javac finds only the folders that could be packages. */
  public static final String PATH = "dev/halley/tables/kernels.json";

  /** A kernel; {@code kind} is scalar, aggregate, window, generator or key. */
  public record Kernel(String name, String kind, List<Row> rows) {}
}
