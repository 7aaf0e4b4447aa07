package dev.halley.cli;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Spark takes every path as a glob. */
final class Globs {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\*?\\[\\]{}]");

  private Globs() {}

  static boolean isGlob(Path path) {
    return SPECIAL.matcher(path.toAbsolutePath().toString()).find();
  }

  /** The glob that matches just this path. */
  static String escape(Path path) {
    return SPECIAL.matcher(path.toAbsolutePath().toString()).replaceAll("\\\\$0");
  }
}
