package dev.halley.engine;

import java.time.DateTimeException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkArithmeticException;
import org.apache.spark.SparkArrayIndexOutOfBoundsException;
import org.apache.spark.SparkDateTimeException;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.SparkNumberFormatException;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.SparkThrowableHelper;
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

  /** What other versions of Spark raise in place of a condition that they lack. */
  private static final java.util.Map<String, List<String>> OTHER_NAMES =
      java.util.Map.of(
          "REMAINDER_BY_ZERO", List.of("DIVIDE_BY_ZERO"),
          "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION",
              List.of(
                  "DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION",
                  "DATETIME_FIELD_OUT_OF_BOUNDS"));

  private SparkErrors() {}

  /**
   * Called by the engine.
   *
   * @param errorClass a class in package {@code org.apache.spark}, or the full name of a JDK
   *     exception that Spark lets through
   * @param raised Spark's error condition; a JDK exception has only the parameter {@code message}
   * @param keysAndValues the parameters of the condition's message, each key before its value
   * @param origin the place of the failing expression in the query, if it has one
   */
  public static RuntimeException create(
      String errorClass, String raised, String[] keysAndValues, QueryContext[] origin) {
    String condition = nameHere(raised);
    Map<String, String> parameters = Map$.MODULE$.empty();
    for (int i = 0; i + 1 < keysAndValues.length; i += 2) {
      parameters = parameters.updated(keysAndValues[i], keysAndValues[i + 1]);
    }
    if (condition.endsWith(".WITHOUT_SUGGESTION") && !condition.equals(raised)) {
      parameters = parameters.$minus("ansiConfig");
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

  private static String nameHere(String condition) {
    return Stream.concat(
            Stream.of(condition), OTHER_NAMES.getOrDefault(condition, List.of()).stream())
        .filter(SparkErrors::exists)
        .findFirst()
        .orElse(condition);
  }

  private static boolean exists(String condition) {
    try {
      return SparkThrowableHelper.isValidErrorClass(condition);
    } catch (NoSuchElementException e) {
      // Spark 4.0's answer for a subcondition of a condition that has none.
      return false;
    }
  }
}
