package dev.halley.processor.table;

import java.util.List;
import java.util.Map;

/** What the native library can evaluate, as its build exported it. */
public record Manifest(String fingerprint, Map<String, Kernel> kernels) {
  public static final String PATH = "META-INF/halley/kernels.json";

  /** A kernel; {@code kind} is scalar, aggregate, window, generator or key. */
  public record Kernel(String name, String kind, List<Row> rows) {}
}
