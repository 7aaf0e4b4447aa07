package dev.halley.serdes.nested;

import static dev.halley.annotations.SqlType.ARRAY;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.ExpressionSerde;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.catalyst.expressions.ArraysZip;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.StringSplit;

@Serde(of = ArraysZip.class, kernel = Kernels.ARRAYS_ZIP)
@AcceptsTypes(args = @Arg(ARRAY), varargs = @Arg(ARRAY))
@CodegenDispatchFallback
abstract class ArraysZipSerde extends ExpressionSerde<ArraysZip> {
  /** Nodes that neither fail nor draw, so that nobody can tell whether they were evaluated. */
  private static final List<Class<?>> HARMLESS =
      List.of(
          Attribute.class,
          NamedLambdaVariable.class,
          Literal.class,
          GetStructField.class,
          GetArrayStructFields.class,
          CreateArray.class,
          MapKeys.class,
          MapValues.class);

  @Unsupported(
      reason =
          "it computes an array after one that may be null, which only Spark's generated code then skips")
  static boolean computesAfterNull(ArraysZip zip) {
    return !Scala.list(zip.children()).stream()
        .dropWhile(array -> !array.nullable())
        .skip(1)
        .allMatch(ArraysZipSerde::isHarmless);
  }

  private static boolean isHarmless(Expression node) {
    boolean isItself =
        node instanceof StringSplit split
            ? isValidPattern(split.regex())
            : HARMLESS.stream().anyMatch(harmless -> harmless.isInstance(node));
    return isItself && node.children().forall(ArraysZipSerde::isHarmless);
  }

  private static boolean isValidPattern(Expression regex) {
    try {
      return regex instanceof Literal constant
          && Pattern.compile(String.valueOf(constant.value())) != null;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }
}
