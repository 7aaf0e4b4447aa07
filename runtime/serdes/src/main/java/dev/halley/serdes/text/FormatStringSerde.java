package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.FLOATING;
import static dev.halley.annotations.SqlType.INTEGRAL;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Calls;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FormatString;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;

/** {@code format_string} and {@code printf}, for the common part of Java's formats. */
@Serde(of = FormatString.class)
@AcceptsTypes(
    args = @Arg(value = STRING, constant = true),
    varargs = @Arg({BOOLEAN, INTEGRAL, FLOATING, STRING}))
@Calls(kernel = Kernels.CREATE_ARRAY, args = @Arg({BOOLEAN, INTEGRAL, FLOATING, STRING}))
@Calls(
    kernel = Kernels.FORMAT_STRING,
    args = @Arg(value = STRING, constant = true),
    varargs = @Arg(ARRAY))
abstract class FormatStringSerde extends TextSerde<FormatString> {
  private static final String WIDTH = "[1-9]\\d{0,2}";
  private static final String PADDING = "(?:[-0]?" + WIDTH + ")?";

  /** What starts with a percent sign. No group matches one that the kernel lacks. */
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:(?<percent>%)"
              + ("|(?<any>(?:-?" + WIDTH + ")?s)")
              + ("|(?<integer>,?" + PADDING + "d|" + PADDING + "[xX])")
              + ("|(?<floating>,?" + PADDING + "(?:\\.\\d\\d?)?f))?"));

  @Unsupported(
      reason =
          "the format has more than %s, %d, %x, %X and %f with a width and a precision, or does not fit the arguments")
  static boolean formatIsOther(FormatString node) {
    List<Expression> arguments = Scala.list(node.children());
    return arguments.get(0) instanceof Literal
        && constantText(arguments.get(0)).filter(format -> fits(format, arguments)).isEmpty();
  }

  private static boolean fits(String format, List<Expression> arguments) {
    int next = 1;
    for (Matcher found = SPECIFIER.matcher(format); found.find(); ) {
      if (found.group("percent") == null
          && (next == arguments.size() || !takes(found, arguments.get(next++).dataType()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean takes(Matcher specifier, DataType type) {
    return specifier.group("any") != null
        || (specifier.group("integer") != null && type instanceof IntegralType)
        || (specifier.group("floating") != null
            && (type instanceof FloatType || type instanceof DoubleType));
  }

  Expr convert(Expr format, List<Expr> values) {
    List<Expr> arguments = new ArrayList<>();
    arguments.add(format);
    for (Expr value : values) {
      arguments.add(Exprs.call(Kernels.CREATE_ARRAY, value));
    }
    return Exprs.call(Kernels.FORMAT_STRING, arguments);
  }
}
