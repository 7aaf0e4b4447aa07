package dev.halley.testkit.tpc;

import java.nio.file.Path;

/** Where Halley keeps what it can make or fetch again. */
public final class UserCache {
  private UserCache() {}

  public static Path folder() {
    String configured = System.getenv("XDG_CACHE_HOME");
    return configured == null || configured.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache", "halley")
        : Path.of(configured, "halley").toAbsolutePath();
  }
}
