package dev.halley.cli.common;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Spark takes every path as a glob. */
public final class Globs {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\*?\\[\\]{}]");

  private Globs() {}

  public static boolean isGlob(Path path) {
    return SPECIAL.matcher(path.toAbsolutePath().toString()).find();
  }

  /** The glob that matches just this path. */
  public static String escape(Path path) {
    return SPECIAL.matcher(path.toAbsolutePath().toString()).replaceAll("\\\\$0");
  }
}
