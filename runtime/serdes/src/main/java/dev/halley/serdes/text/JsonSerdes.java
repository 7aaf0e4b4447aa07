package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.kernels.Kernels;
import dev.halley.serde.GeneratorSerde;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.json.JsonExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Functions that look into JSON text. */
final class JsonSerdes {
  private JsonSerdes() {}

  @Serde(of = JsonTuple.class, kernel = Kernels.JSON_TUPLE)
  @AcceptsTypes(
      args = {@Arg(STRING), @Arg(STRING)},
      varargs = @Arg(STRING))
  abstract static class JsonTupleSerde extends GeneratorSerde<JsonTuple> {}

  @Serde(of = GetJsonObject.class, kernel = Kernels.GET_JSON_OBJECT)
  @AcceptsTypes(STRING)
  abstract static class GetJsonObjectSerde extends TextSerde<GetJsonObject> {
    /** One step, in the spellings that Spark's path parser can read in only one way. */
    private static final Pattern STEP =
        Pattern.compile("\\.([^.\\[*\\s][^.\\[]*)|\\['([^'*\\s][^']*)']|(\\[\\d{1,18})]");

    @Arguments
    static List<Expression> arguments(GetJsonObject get) {
      return List.of(get.json());
    }

    @Requires(reason = "the path must be a constant of one or more names and indices, without *")
    static Optional<String[]> path(GetJsonObject get) {
      return constantText(get.path())
          .flatMap(GetJsonObjectSerde::steps)
          .map(texts -> texts.toArray(String[]::new));
    }

    /** Each step is a dot and a name, or a bracket and an index. */
    private static Optional<List<String>> steps(String path) {
      List<String> steps = new ArrayList<>();
      Matcher step = STEP.matcher(path);
      for (int at = 1; at < path.length(); at = step.end()) {
        if (!step.region(at, path.length()).lookingAt()) {
          return Optional.empty();
        }
        String name = step.group(1) == null ? step.group(2) : step.group(1);
        steps.add(name == null ? step.group(3) : "." + name);
      }
      return path.startsWith("$") && !steps.isEmpty() ? Optional.of(steps) : Optional.empty();
    }
  }

  @Serde(
      of = StaticInvoke.class,
      target = JsonExpressionUtils.class,
      method = "lengthOfJsonArray",
      kernel = Kernels.JSON_ARRAY_LENGTH)
  @AcceptsTypes(STRING)
  abstract static class JsonArrayLengthSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = JsonExpressionUtils.class,
      method = "jsonObjectKeys",
      kernel = Kernels.JSON_OBJECT_KEYS)
  @AcceptsTypes(STRING)
  abstract static class JsonObjectKeysSerde extends TextSerde<StaticInvoke> {}
}
