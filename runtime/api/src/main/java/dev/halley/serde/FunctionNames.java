package dev.halley.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** What the user wrote to get an expression, as far as the node still tells. */
final class FunctionNames {
  /** By a node's class, or by the class and method that it calls. */
  private static final Map<String, String> REWRITTEN = new HashMap<>();

  static {
    read()
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> line.split(": ", 2))
        .forEach(row -> List.of(row[1].split(" ")).forEach(key -> REWRITTEN.put(key, row[0])));
  }

  private FunctionNames() {}

  static String of(Expression node) {
    var alias = node.getTagValue(FunctionRegistry.FUNC_ALIAS());
    if (alias.isDefined()) {
      return alias.get().toLowerCase(Locale.ROOT);
    }
    if (node instanceof UserDefinedExpression function) {
      return function.name();
    }
    if (node instanceof StaticInvoke call && call.scalarFunction().isDefined()) {
      return call.scalarFunction().get().name();
    }
    Wrapped call = Wrapped.call(node);
    if (!call.equals(Wrapped.NOTHING)) {
      String method = call.target().replaceAll(".*\\.|\\$$", "") + "." + call.name();
      return REWRITTEN.getOrDefault(method, "the Java method " + call.name());
    }
    String own =
        node instanceof BinaryOperator operator ? operator.sqlOperator() : node.prettyName();
    return REWRITTEN.getOrDefault(node.getClass().getSimpleName(), own.toLowerCase(Locale.ROOT));
  }

  private static String read() {
    try (InputStream bytes = FunctionNames.class.getResourceAsStream("function-names.txt")) {
      return new String(requireNonNull(bytes).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
