package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.COLLATED_STRING;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.unsafe.types.UTF8String;

/** What the functions on text share: they compare bytes, and leave the rest to the dispatcher. */
@Unsupported(
    types = COLLATED_STRING,
    reason = "Halley's string functions know only the collation UTF8_BINARY")
@CodegenDispatchFallback
abstract class TextSerde<T extends Expression> extends ExpressionSerde<T> {
  /** The text of a string literal, as Spark decodes it. Empty for anything else, and for null. */
  static Optional<String> constantText(Expression expression) {
    return constant(expression, UTF8String.class).map(UTF8String::toString);
  }

  static <V> Optional<V> constant(Expression expression, Class<V> type) {
    return expression instanceof Literal literal && type.isInstance(literal.value())
        ? Optional.of(type.cast(literal.value()))
        : Optional.empty();
  }
}
