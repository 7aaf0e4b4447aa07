package dev.halley.testkit.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.halley.exec.PlanTags;
import dev.halley.report.Report;
import dev.halley.serde.Reason;
import dev.halley.serde.Settings;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reads docs/support.md as a user would, and holds it against the plans of Spark's examples. */
class SupportPageTest {
  private record Function(String runs, List<String> expressions) {}

  private final Map<String, Function> functions = new HashMap<>();

  /** The text of all rows of an expression. */
  private final Map<String, String> expressions = new HashMap<>();

  private final Set<String> faults = new TreeSet<>();
  private String operators = "";
  private int explained;

  @BeforeEach
  void readThePage() throws IOException {
    assumeTrue(Runtime.version().feature() == 17, "some routes depend on the version of Java");
    String section = "";
    String expression = "";
    for (String line : Files.readAllLines(Path.of("../../docs/support.md"))) {
      List<String> cells =
          Stream.of(line.split("(?<!\\\\)[|]", -1))
              .map(cell -> cell.strip().replace("\\|", "|"))
              .toList();
      if (line.startsWith("## ")) {
        section = line.substring(3);
      } else if (section.equals("Functions") && line.startsWith("| `")) {
        for (String name : cells.get(1).split(", ", -1)) {
          functions.put(
              name.replace("`", ""), new Function(cells.get(2), List.of(cells.get(3).split(", "))));
        }
      } else if (section.startsWith("Operators")) {
        operators += line;
      } else if (line.startsWith("| ")) {
        expression = cells.get(1).isEmpty() ? expression : cells.get(1).replace(" †", "");
        expressions.merge(expression, line, String::concat);
      }
    }
  }

  @AfterEach
  void release() {
    SparkSession.clearActiveSession();
  }

  @Test
  void scalarFunctionsWithEachArgumentAsAColumn() {
    Rig rig = new Rig(LocalSpark.shared());
    Examples examples = new Examples(rig.spark());
    List<Form> forms = new ArrayList<>();
    Examples.scalarFunctions().forEach(function -> forms.addAll(examples.of(function)));
    MoreExamples.forFuzzing()
        .forEach(each -> examples.form(each.getKey(), each.getValue()).ifPresent(forms::add));
    for (Form form : forms) {
      form.withMostColumns(rig).ifPresent(planned -> check(form.function(), planned.query()));
      for (int hole = 0; form.samples().size() > 1 && hole < form.samples().size(); hole++) {
        form.withColumns(rig, Integer.valueOf(hole)::equals)
            .ifPresent(planned -> check(form.function(), planned.query()));
      }
    }
    assertThat(faults).isEmpty();
    assertThat(explained).isGreaterThan(500);
  }

  @Test
  void otherFunctionsAndTheirOperators() {
    List<String> scalar = Examples.scalarFunctions().stream().map(ExpressionInfo::getName).toList();
    try (Differential sql = Differential.open()) {
      sql.set(Settings.ALWAYS_CONVERT.key(), true);
      for (Map.Entry<String, String> example : ExampleQueries.all()) {
        String name = example.getKey();
        if (FunctionRegistry.expressions().contains(name) && !scalar.contains(name)) {
          for (Reason reason :
              Report.of(sql.spark().sql("SELECT " + example.getValue())).fallbackReasons()) {
            if (reason.code() == Reason.Code.NO_SERDE) {
              require(
                  operators.contains(reason.subject()) && operators.contains(reason.detail()),
                  name,
                  reason.message());
            } else if (reason.code() != Reason.Code.PARTNER) {
              explain(name, "Spark", reason);
            }
          }
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(explained).isGreaterThan(20);
  }

  private void check(String name, Rig.Query query) {
    List<Reason> refusals = query.fallbackReasons();
    List<PlanTags.Dispatched> dispatched = query.dispatched();
    // The introduction links to what the dispatcher refuses.
    if (refusals.stream().anyMatch(why -> why.detail().startsWith("Spark cannot generate code"))) {
      return;
    }
    boolean computes =
        query.expressions().stream().anyMatch(Attribute.class::isInstance)
            && !query.expressions().stream().allMatch(NamedExpression.class::isInstance);
    refusals.forEach(reason -> explain(name, "Spark", reason));
    dispatched.forEach(
        each -> each.reasons().forEach(reason -> explain(name, "dispatched", reason)));
    if (computes && refusals.isEmpty() && dispatched.isEmpty()) {
      require(
          functions.containsKey(name) && functions.get(name).runs().startsWith("native"),
          name,
          "is native");
    }
  }

  /** The reason may be about a function in one of the example's arguments, or a cast of one. */
  private void explain(String name, String route, Reason reason) {
    explained++;
    // Catalyst's own name for a node is that of its class, in one lower-case word.
    String subject = reason.subject();
    if (subject.matches("(?!timestamp(add|diff))[a-z]+|the Java method .*")
        && !FunctionRegistry.expressions().contains(subject)) {
      faults.add("function-names.txt lacks a name for " + subject + ", in " + name + "\n");
    }
    // The introduction speaks for spatial types.
    boolean isSpatial = reason.message().matches(".*(geometry|geography).*");
    require(
        isSpatial
            || Stream.of(name, reason.subject())
                .map(functions::get)
                .anyMatch(each -> each != null && tells(each, route, reason)),
        name,
        "is " + route + " for " + reason.message());
  }

  private boolean tells(Function function, String route, Reason reason) {
    String words =
        reason
            .detail()
            .replaceFirst(
                ".* has no native support here|Halley cannot compute that .*",
                "has no native support")
            .replaceFirst("^it (must be a constant)", reason.argument() + " $1");
    return function.runs().contains(route)
        && function.expressions().stream().anyMatch(each -> expressions.get(each).contains(words));
  }

  private void require(boolean holds, String name, String fact) {
    if (!holds) {
      faults.add("the page does not say: " + name + " " + fact + "\n");
    }
  }
}
