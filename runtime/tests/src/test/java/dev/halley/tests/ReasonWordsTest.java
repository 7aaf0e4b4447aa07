package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.halley.planner.SparkOperators;
import dev.halley.serde.Reason;
import dev.halley.serde.Remedy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Reasons and remedies are for people who know only Spark. A text can reach a reason by any path,
 * so every phrase in the sources counts, unless it plainly goes elsewhere.
 */
class ReasonWordsTest {
  private static final List<String> FOLDERS =
      List.of(
          "api",
          "arrow",
          "exec",
          "serdes",
          "delta",
          "iceberg",
          "versions",
          "plugin/src/main/java/dev/halley/planner");

  /**
   * These speak to a serde's author under the code SERDE, write code or the manual, or name
   * metrics.
   */
  private static final Set<String> NOT_FOR_USERS =
      Set.of("Rehearsal.fault", "SerdeJar.describe", "RowLoops", "Settings", "EngineMetrics");

  @Test
  void noPhraseInTheSourcesHasJargon() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String folder : FOLDERS) {
      try (Stream<Path> files = Files.walk(Path.of("..", folder))) {
        files
            .filter(file -> file.toString().matches(".*/src/main/java/.*[.]java"))
            .forEach(sources::add);
      }
    }
    List<String> phrases = phrasesIn(sources);
    assertThat(phrases)
        .containsAtLeast("it calls JVM code", "split the expression", "it must be a constant");
    assertPlain(phrases);
  }

  @Test
  void noOperatorsReasonHasJargon() {
    List<String> phrases = new ArrayList<>();
    for (SparkOperators.Entry entry : SparkOperators.entries()) {
      phrases.addAll(wordsOf(entry.reason()));
    }
    assertPlain(phrases);
  }

  @Test
  void noFunctionsNameHasJargon() throws IOException {
    Path names = Path.of("../api/src/main/resources/dev/halley/serde/function-names.txt");
    assertPlain(
        Files.readAllLines(names).stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.replaceFirst(": .*", ""))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Unsupported(reason = \"the kernel lacks it\") void f() {}",
        "@Requires(reason = \"it is odd\", advice = \"add \" + \"a serde\") void f() {}",
        "static final String WHY = \"it feeds a SampleExec\";",
        "Object f() { return Optional.of(\"it is an org.apache.spark.sql.Row\"); }",
        "Object f() { return new Remedy.Advice(\"turn the dispatcher on\"); }"
      })
  void aBadReasonIsFound(String member, @TempDir Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Sample.java"), "class Sample {" + member + "}");
    assertThat(Jargon.in(String.join(" ", phrasesIn(List.of(source))))).hasSize(1);
  }

  /** All that a user reads of a reason, but for the names that come from the query or the plan. */
  static List<String> wordsOf(Reason reason) {
    List<String> words = new ArrayList<>(List.of(reason.detail()));
    if (reason.code() == Reason.Code.NO_SERDE) {
      words.add(reason.subject());
    }
    if (reason.remedy() instanceof Remedy.Advice advice) {
      words.add(advice.text());
    } else if (reason.remedy() instanceof Remedy.Set set) {
      words.add(set.risk());
    }
    return words;
  }

  static void assertPlain(List<String> phrases) {
    assertThat(phrases).isNotEmpty();
    assertWithMessage("phrases that a user of Spark would not understand")
        .that(
            phrases.stream()
                .filter(phrase -> !Jargon.in(phrase).isEmpty())
                .map(phrase -> Jargon.in(phrase) + " in \"" + phrase + "\"\n")
                .toList())
        .isEmpty();
  }

  private static List<String> phrasesIn(List<Path> sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> phrases = new ArrayList<>();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        String name = unit.getSourceFile().getName().replaceAll(".*/|[.]java$", "");
        if (!NOT_FOR_USERS.contains(name)) {
          new Phrases(name).scan(unit, phrases);
        }
      }
    }
    return phrases;
  }

  /** Collects the string literals that have a space. */
  private static final class Phrases extends TreeScanner<Void, List<String>> {
    private final String file;

    Phrases(String file) {
      this.file = file;
    }

    @Override
    public Void scan(Tree tree, List<String> phrases) {
      if (tree instanceof LiteralTree literal
          && literal.getValue() instanceof String text
          && text.contains(" ")) {
        phrases.add(text);
      }
      return goesElsewhere(tree) ? null : super.scan(tree, phrases);
    }

    /** Into an exception, the log, a metric's name, or a note for the processor. */
    private boolean goesElsewhere(Tree tree) {
      return tree instanceof ThrowTree
          || (tree instanceof NewClassTree made
              && made.getIdentifier().toString().matches(".*(Exception|Error)"))
          || (tree instanceof MethodInvocationTree call
              && call.getMethodSelect().toString().matches("(LOG|SQLMetrics)[.].*"))
          || (tree instanceof AnnotationTree note
              && note.getAnnotationType().toString().equals("Ignores"))
          || (tree instanceof AssignmentTree value
              && value.getVariable().toString().equals("narrowerBecause"))
          || (tree instanceof MethodTree method
              && NOT_FOR_USERS.contains(file + "." + method.getName()));
    }
  }
}
