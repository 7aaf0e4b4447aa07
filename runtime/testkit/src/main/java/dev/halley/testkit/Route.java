package dev.halley.testkit;

import dev.halley.report.Report;
import dev.halley.serde.Reason;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a query must run. */
public final class Route {
  /** No Spark operator, and nothing dispatched. */
  public static final Route NATIVE = new Route(Kind.NATIVE, "");

  /** No Spark operator; expressions may be dispatched. For whole workloads, not for one serde. */
  public static final Route ACCELERATED = new Route(Kind.ACCELERATED, "");

  private static final Pattern SYNTAX = Pattern.compile("(dispatched|spark)\\((.+)\\)");

  private enum Kind {
    NATIVE,
    ACCELERATED,
    DISPATCHED,
    SPARK
  }

  private final Kind kind;
  private final String text;

  private Route(Kind kind, String text) {
    this.kind = kind;
    this.text = text;
  }

  /** No Spark operator, and a dispatched expression whose reason holds {@code text}. */
  public static Route dispatched(String text) {
    return new Route(Kind.DISPATCHED, text);
  }

  /** A Spark operator whose reason holds {@code text}. */
  public static Route spark(String text) {
    return new Route(Kind.SPARK, text);
  }

  static Route parse(String route) {
    Matcher matcher = SYNTAX.matcher(route);
    if (matcher.matches()) {
      return new Route(Kind.valueOf(matcher.group(1).toUpperCase(Locale.ROOT)), matcher.group(2));
    }
    return switch (route) {
      case "native" -> NATIVE;
      case "accelerated" -> ACCELERATED;
      default ->
          throw new IllegalArgumentException(
              "a route is native, accelerated, dispatched(text) or spark(text), not " + route);
    };
  }

  /** How the reported plan departs from this route, if it does. */
  Optional<String> violation(Report report) {
    if (kind == Kind.SPARK) {
      return unless(mentions(report.fallbackReasons()), "no Spark operator has such a reason");
    } else if (!report.sparkOperators().isEmpty()) {
      return Optional.of(report.sparkOperators().get(0).name() + " stays on Spark");
    } else if (kind == Kind.DISPATCHED) {
      return unless(
          report.dispatched().stream()
              .anyMatch(d -> d.function().contains(text) || mentions(d.reasons())),
          "no dispatched expression has such a reason");
    } else if (kind == Kind.NATIVE && !report.dispatched().isEmpty()) {
      return Optional.of(report.dispatched().get(0).function() + " is dispatched");
    }
    return Optional.empty();
  }

  private boolean mentions(List<Reason> reasons) {
    return reasons.stream().anyMatch(reason -> reason.message().contains(text));
  }

  private static Optional<String> unless(boolean holds, String violation) {
    return holds ? Optional.empty() : Optional.of(violation);
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + (text.isEmpty() ? "" : "(" + text + ")");
  }
}
