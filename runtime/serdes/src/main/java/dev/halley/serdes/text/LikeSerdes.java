package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.LikeAll;
import org.apache.spark.sql.catalyst.expressions.LikeAny;
import org.apache.spark.sql.catalyst.expressions.MultiLikeBase;
import org.apache.spark.sql.catalyst.expressions.NotLikeAll;
import org.apache.spark.sql.catalyst.expressions.NotLikeAny;
import scala.jdk.javaapi.CollectionConverters;

/** {@code LIKE} and its forms with {@code ALL} and {@code ANY}. */
final class LikeSerdes {
  private static final String PATTERN_RULE = "a constant without misplaced escapes";

  private LikeSerdes() {}

  /**
   * The pattern with a backslash as its escape character. Spark raises an error for a misplaced
   * escape.
   */
  private static Optional<String> normalize(String pattern, char escape) {
    StringBuilder normal = new StringBuilder();
    boolean isEscaped = false;
    for (int at = 0; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      boolean isSpecial = next == '%' || next == '_' || next == escape;
      if (isEscaped && !isSpecial) {
        return Optional.empty();
      }
      boolean startsEscape = !isEscaped && next == escape;
      if (!startsEscape) {
        normal.append(isEscaped || next == '\\' ? "\\" : "").append(next);
      }
      isEscaped = startsEscape;
    }
    return isEscaped ? Optional.empty() : Optional.of(normal.toString());
  }

  @Serde(of = Like.class, kernel = Kernels.LIKE)
  @AcceptsTypes(STRING)
  abstract static class LikeSerde extends TextSerde<Like> {
    @Arguments
    static List<Expression> arguments(Like like) {
      return List.of(like.left());
    }

    @Requires(reason = "the pattern must be " + PATTERN_RULE)
    static Optional<String> pattern(Like like) {
      return constantText(like.right()).flatMap(text -> normalize(text, like.escapeChar()));
    }
  }

  @Serde(
      of = {LikeAll.class, LikeAny.class, NotLikeAll.class, NotLikeAny.class},
      kernel = Kernels.LIKE_MANY)
  @AcceptsTypes(STRING)
  abstract static class LikeManySerde extends TextSerde<MultiLikeBase> {
    @Requires(reason = "each pattern must be " + PATTERN_RULE)
    static Optional<String[]> patterns(MultiLikeBase like) {
      List<Optional<String>> patterns =
          CollectionConverters.asJava(like.patterns()).stream()
              .filter(Objects::nonNull)
              .map(pattern -> normalize(pattern.toString(), '\\'))
              .toList();
      return patterns.contains(Optional.<String>empty())
          ? Optional.empty()
          : Optional.of(patterns.stream().flatMap(Optional::stream).toArray(String[]::new));
    }

    @Extracts
    static boolean needsAll(MultiLikeBase like) {
      return like instanceof LikeAll || like instanceof NotLikeAll;
    }

    @Extracts
    static boolean isNegated(MultiLikeBase like) {
      return like.isNotSpecified();
    }

    @Extracts
    static boolean hasNullPattern(MultiLikeBase like) {
      return like.hasNull();
    }
  }
}
