package dev.halley.engine;

import java.util.Locale;
import java.util.Set;

/** Spark maps case by the default locale of whichever JVM runs the task. */
public final class DefaultLocale {
  private static final Set<String> LANGUAGES_WITH_OWN_RULES = Set.of("az", "el", "hy", "lt", "tr");

  private DefaultLocale() {}

  /** Whether it maps some letters differently from the root locale, which the kernels follow. */
  public static boolean hasCaseRules() {
    return LANGUAGES_WITH_OWN_RULES.contains(Locale.getDefault().getLanguage());
  }
}
