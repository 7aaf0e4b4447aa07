package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Settings;
import dev.halley.serde.regex.PortableRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RLike;
import org.apache.spark.sql.catalyst.expressions.RegExpExtract;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractAll;
import org.apache.spark.sql.catalyst.expressions.RegExpExtractBase;
import org.apache.spark.sql.catalyst.expressions.RegExpInStr;
import org.apache.spark.sql.catalyst.expressions.RegExpReplace;
import org.apache.spark.sql.catalyst.expressions.StringSplit;

/** Regular expressions, for the patterns that {@link PortableRegex} can translate. */
final class RegexSerdes {
  private static final String PORTABLE =
      "the pattern must be a constant in the subset that Java and Rust match alike"
          + " (see docs/strings.md)";
  private static final String NOT_EMPTY = "the pattern can match an empty string";
  private static final String GROUP_RULE = "a group that exists and is not under a repetition";

  private RegexSerdes() {}

  private static Optional<PortableRegex> portable(Expression pattern) {
    return TextSerde.constantText(pattern).flatMap(PortableRegex::of);
  }

  private static boolean matchesEmpty(Expression pattern) {
    return portable(pattern).filter(PortableRegex::matchesEmpty).isPresent();
  }

  /** A pattern that is not portable has its own reason, so it passes here. */
  private static boolean agreesOnGroup(Expression pattern, int group) {
    return portable(pattern).map(regex -> regex.agreesOnGroup(group)).orElse(true);
  }

  /** A function whose first two children are the text and the pattern. */
  @AcceptsTypes(STRING)
  abstract static class Matching<T extends Expression> extends TextSerde<T> {
    @Arguments
    static List<Expression> arguments(Expression node) {
      return List.of(node.children().head());
    }

    @Requires(reason = PORTABLE)
    static Optional<PortableRegex> pattern(Expression node) {
      return portable(node.children().apply(1));
    }
  }

  @Serde(of = RLike.class, kernel = Kernels.RLIKE)
  abstract static class RlikeSerde extends Matching<RLike> {}

  @Serde(of = RegExpInStr.class, kernel = Kernels.REGEXP_INSTR)
  abstract static class InstrSerde extends Matching<RegExpInStr> {
    /** Spark ignores the index, unless it is null or raises an error. */
    @Unsupported(reason = "the group index must be a constant")
    static boolean hasVariableIndex(RegExpInStr node) {
      return constant(node.idx(), Integer.class).isEmpty();
    }
  }

  abstract static class Extracting<T extends RegExpExtractBase> extends Matching<T> {
    @Requires(reason = "the index must be a constant that names " + GROUP_RULE)
    static Optional<Integer> group(RegExpExtractBase node) {
      return constant(node.idx(), Integer.class)
          .filter(group -> agreesOnGroup(node.regexp(), group));
    }
  }

  @Serde(of = RegExpExtract.class, kernel = Kernels.REGEXP_EXTRACT)
  abstract static class ExtractSerde extends Extracting<RegExpExtract> {}

  @Serde(of = RegExpExtractAll.class, kernel = Kernels.REGEXP_EXTRACT_ALL)
  abstract static class ExtractAllSerde extends Extracting<RegExpExtractAll> {
    @Unsupported(reason = NOT_EMPTY)
    static boolean canMatchNothing(RegExpExtractAll node) {
      return matchesEmpty(node.regexp());
    }
  }

  @Serde(of = RegExpReplace.class, kernel = Kernels.REGEXP_REPLACE)
  abstract static class ReplaceSerde extends Matching<RegExpReplace> {
    /** How many digits belong to a reference depends on the pattern, so only one may follow. */
    private static final Pattern PIECE = Pattern.compile("(?s)\\\\(.)|([^\\\\$])|\\$(\\d)(?!\\d)");

    @Unsupported(reason = NOT_EMPTY)
    static boolean canMatchNothing(RegExpReplace node) {
      return matchesEmpty(node.regexp());
    }

    @Unsupported(reason = "the search must start at position 1")
    static boolean startsLater(RegExpReplace node) {
      return !constant(node.pos(), Integer.class).equals(Optional.of(1));
    }

    @Requires(
        reason =
            "the replacement must be a constant in which each $ and one digit name " + GROUP_RULE)
    static Optional<String[]> replacement(RegExpReplace node) {
      return constantText(node.rep())
          .flatMap(text -> parse(text, node.regexp()))
          .map(texts -> texts.toArray(String[]::new));
    }

    /** Plain text and group numbers, in turn. */
    private static Optional<List<String>> parse(String replacement, Expression pattern) {
      List<String> items = new ArrayList<>();
      StringBuilder plain = new StringBuilder();
      Matcher piece = PIECE.matcher(replacement);
      for (int at = 0; at < replacement.length(); at = piece.end()) {
        if (!piece.region(at, replacement.length()).lookingAt()) {
          return Optional.empty();
        }
        String group = piece.group(3);
        if (group == null) {
          plain.append(piece.group(1) == null ? piece.group(2) : piece.group(1));
        } else if (agreesOnGroup(pattern, Integer.parseInt(group))) {
          items.addAll(List.of(plain.toString(), group));
          plain.setLength(0);
        } else {
          return Optional.empty();
        }
      }
      items.add(plain.toString());
      return Optional.of(items);
    }
  }

  @Serde(of = StringSplit.class, kernel = Kernels.SPLIT)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT)})
  abstract static class SplitSerde extends TextSerde<StringSplit> {
    @Arguments
    static List<Expression> arguments(StringSplit split) {
      return List.of(split.str(), split.limit());
    }

    @Requires(reason = PORTABLE)
    static Optional<PortableRegex> pattern(StringSplit split) {
      return portable(split.regex());
    }

    /** Only under a limit do the versions of Spark differ over the empty pattern. */
    private static boolean isUnlimited(StringSplit split) {
      return split.limit() instanceof Literal literal
          && literal.value() instanceof Integer limit
          && limit <= 0;
    }

    /** For the empty pattern Spark has a rule of its own, which the kernel shares. */
    @Unsupported(reason = NOT_EMPTY)
    static boolean canMatchNothing(StringSplit split, Settings settings) {
      return constantText(split.regex()).equals(Optional.of(""))
          ? settings.sparks("spark.sql.legacy.truncateForEmptyRegexSplit", true)
              && !isUnlimited(split)
          : matchesEmpty(split.regex());
    }
  }
}
