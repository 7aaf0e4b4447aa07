package dev.halley.testkit.fuzz;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;

/** The fuzzer's examples, with those of functions that are not scalar. */
public final class ExampleQueries {
  private ExampleQueries() {}

  /** Pairs of a function's name and a query less its first word, in a fixed order. */
  public static List<Map.Entry<String, String>> all() {
    FunctionRegistry registry = FunctionRegistry.builtin();
    List<Map.Entry<String, String>> examples = new ArrayList<>();
    for (var name : Scala.list(registry.listFunction())) {
      ExpressionInfo function = registry.lookupFunction(name).get();
      Examples.QUERY
          .matcher(function.getExamples())
          .results()
          .forEach(example -> examples.add(Map.entry(function.getName(), example.group(1))));
      MoreExamples.undocumented(function.getName())
          .forEach(example -> examples.add(Map.entry(function.getName(), example)));
    }
    examples.sort(Comparator.comparing(Map.Entry::getKey));
    examples.addAll(MoreExamples.forFuzzing());
    return examples;
  }
}
