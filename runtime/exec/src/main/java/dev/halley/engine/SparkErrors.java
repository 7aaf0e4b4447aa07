package dev.halley.engine;

import java.time.DateTimeException;
import java.util.Set;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkArithmeticException;
import org.apache.spark.SparkArrayIndexOutOfBoundsException;
import org.apache.spark.SparkDateTimeException;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.SparkNumberFormatException;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.SparkUnsupportedOperationException;
import org.apache.spark.SparkUpgradeException;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;

/** Turns an error of a native kernel into the exception that Spark raises for the same input. */
public final class SparkErrors {
  /** The conditions for which Spark shows the place in the query. */
  private static final Set<String> LOCATED =
      Set.of(
          "ARITHMETIC_OVERFLOW",
          "CAST_INVALID_INPUT",
          "DIVIDE_BY_ZERO",
          "INTERVAL_DIVIDED_BY_ZERO",
          "INVALID_ARRAY_INDEX",
          "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
          "INVALID_INDEX_OF_ZERO",
          "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
          "REMAINDER_BY_ZERO");

  private SparkErrors() {}

  /**
   * Called by the engine.
   *
   * @param errorClass a class in package {@code org.apache.spark}, or the full name of a JDK
   *     exception that Spark lets through
   * @param condition Spark's error condition; a JDK exception has only the parameter {@code
   *     message}
   * @param keysAndValues the parameters of the condition's message, each key before its value
   * @param origin the place of the failing expression in the query, if it has one
   */
  public static RuntimeException create(
      String errorClass, String condition, String[] keysAndValues, QueryContext[] origin) {
    Map<String, String> parameters = Map$.MODULE$.empty();
    for (int i = 0; i + 1 < keysAndValues.length; i += 2) {
      parameters = parameters.updated(keysAndValues[i], keysAndValues[i + 1]);
    }
    String message = parameters.getOrElse("message", () -> "");
    QueryContext[] context = LOCATED.contains(condition) ? origin : new QueryContext[0];
    String summary = context.length == 0 ? "" : context[0].summary();
    return switch (errorClass) {
      case "SparkArithmeticException" ->
          new SparkArithmeticException(condition, parameters, context, summary);
      case "SparkArrayIndexOutOfBoundsException" ->
          new SparkArrayIndexOutOfBoundsException(condition, parameters, context, summary);
      case "SparkDateTimeException" ->
          new SparkDateTimeException(condition, parameters, context, summary);
      case "SparkIllegalArgumentException" ->
          new SparkIllegalArgumentException(condition, parameters);
      case "SparkNumberFormatException" ->
          new SparkNumberFormatException(condition, parameters, context, summary);
      case "SparkRuntimeException" ->
          new SparkRuntimeException(condition, parameters, null, context, summary);
      case "SparkUnsupportedOperationException" ->
          new SparkUnsupportedOperationException(condition, parameters);
      case "SparkUpgradeException" -> new SparkUpgradeException(condition, parameters, null);
      case "java.lang.ArithmeticException" -> new ArithmeticException(message);
      case "java.lang.IllegalArgumentException" -> new IllegalArgumentException(message);
      case "java.lang.IllegalStateException" -> new IllegalStateException(message);
      case "java.lang.NegativeArraySizeException" -> new NegativeArraySizeException(message);
      case "java.time.DateTimeException" -> new DateTimeException(message);
      default ->
          new IllegalStateException(
              "A kernel raised the unknown " + errorClass + ": " + condition + " " + parameters);
    };
  }
}
