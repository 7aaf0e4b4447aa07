package dev.halley.serdes.text;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Calls;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import dev.halley.serde.Modes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.url.ParseUrlEvaluator;

/** {@code parse_url} and {@code try_parse_url}. The calls on one URL share its layout. */
@Serde(
    of = Invoke.class,
    target = ParseUrlEvaluator.class,
    method = "evaluate",
    modes = {LEGACY, ANSI})
@AcceptsTypes(args = {@Arg(STRING), @Arg(value = STRING, constant = true)})
@AcceptsTypes(
    args = {
      @Arg(STRING),
      @Arg(value = STRING, constant = true),
      @Arg(value = STRING, constant = true)
    })
@Calls(kernel = Kernels.URL_LAYOUT, args = @Arg(STRING))
@Calls(
    kernel = Kernels.URL_PART,
    args = {@Arg(STRING), @Arg(LONG), @Arg(value = STRING, constant = true)})
@Calls(
    kernel = Kernels.URL_PART,
    args = {
      @Arg(STRING),
      @Arg(LONG),
      @Arg(value = STRING, constant = true),
      @Arg(value = STRING, constant = true)
    })
abstract class UrlSerde extends TextSerde<Invoke> {
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\w%~-]+");

  @Arguments
  static List<Expression> arguments(Invoke call) {
    return Scala.list(call.arguments());
  }

  @Mode
  static EvalMode mode(Invoke call) {
    return Modes.of(
        constant(call.targetObject(), ParseUrlEvaluator.class)
            .map(ParseUrlEvaluator::failOnError)
            .orElse(true));
  }

  @Unsupported(
      reason =
          "Spark reads the key as a regular expression, and it has more than letters, digits, _, -, % and ~")
  static boolean keyIsPattern(Invoke call) {
    return call.arguments().size() == 3
        && constantText(call.arguments().last())
            .filter(key -> !PLAIN_KEY.matcher(key).matches())
            .isPresent();
  }

  @Unsupported(reason = "the URL is nondeterministic")
  static boolean urlVaries(Invoke call) {
    return !call.deterministic();
  }

  Expr convert(Expr url, List<Expr> partAndKey, EvalMode mode) {
    List<Expr> arguments = new ArrayList<>();
    arguments.add(url);
    arguments.add(Exprs.call(Kernels.URL_LAYOUT, url));
    arguments.addAll(partAndKey);
    return Exprs.call(Kernels.URL_PART, mode, arguments);
  }
}
