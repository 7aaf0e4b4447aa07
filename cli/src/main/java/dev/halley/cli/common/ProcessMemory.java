package dev.halley.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** This process's resident bytes as Linux counts them, or 0 on another system. */
public final class ProcessMemory {
  private static final Path STATUS = Path.of("/proc/self/status");

  private ProcessMemory() {}

  public static long resident() throws IOException {
    return read("VmRSS:");
  }

  public static long peak() throws IOException {
    return read("VmHWM:");
  }

  /** Makes the peak what is resident now. */
  public static void resetPeak() throws IOException {
    Files.writeString(STATUS.resolveSibling("clear_refs"), "5");
  }

  private static long read(String field) throws IOException {
    if (!Files.exists(STATUS)) {
      return 0;
    }
    return Files.readAllLines(STATUS).stream()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
