package dev.halley.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;

/**
 * A file of mistakes, each with its legal twin.
 *
 * <p>A case starts at {@code == its name}. {@code [[wrong ## right]]} marks where the twins differ,
 * and {@code // HALLEY012 some text} the one line on which the wrong one must fail. {@code NODE}
 * stands for a registry key of the case's own, and {@code LIBRARY} for its class. All the wrong
 * twins go through one compilation, which also shows that one compile reports every broken serde,
 * and nothing else.
 */
record CaseFile(List<Case> cases, List<JavaFileObject> shared) {
  private static final Pattern CHOICE = Pattern.compile("(?s)\\[\\[(.*?) ?## ?(.*?)]]");
  private static final Pattern MARK = Pattern.compile("// (HALLEY\\d{3}) (.*)");

  record Case(
      String name, JavaFileObject wrong, JavaFileObject right, int line, List<String> says) {}

  /** Reads the cases, each of which {@code frame} turns into the body of a class. */
  static CaseFile read(String name, UnaryOperator<String> frame, JavaFileObject... shared)
      throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Map.Entry<String, String> section : sections(name).entrySet()) {
      String id = "Case" + cases.size();
      String code = inClass(id, frame.apply(section.getValue()));
      String wrong = CHOICE.matcher(code).replaceAll("$1");
      Matcher mark = MARK.matcher(wrong);
      assertWithMessage("a mark in " + section.getKey()).that(mark.find()).isTrue();
      cases.add(
          new Case(
              section.getKey(),
              Javac.source("cases." + id, wrong),
              Javac.source("cases." + id, CHOICE.matcher(code).replaceAll("$2")),
              (int) wrong.substring(0, mark.end()).lines().count(),
              List.of("[" + mark.group(1) + "]", mark.group(2))));
    }
    return new CaseFile(cases, List.of(shared));
  }

  /** The text of each case, by its name. */
  static Map<String, String> sections(String name) throws IOException {
    Map<String, String> sections = new LinkedHashMap<>();
    String text = Files.readString(Path.of("src/test/resources/cases", name));
    for (String section : text.substring("== ".length()).split("\n== ", -1)) {
      String[] parts = section.split("\n", 2);
      assertWithMessage("an earlier " + parts[0]).that(sections.put(parts[0], parts[1])).isNull();
    }
    return sections;
  }

  static String inClass(String name, String members) {
    String key = "of = StaticInvoke.class, target = " + name + ".class, method = \"m\"";
    return "class " + name + " { " + members.replace("NODE", key).replace("LIBRARY", name) + "\n}";
  }

  Stream<DynamicTest> tests() {
    Compilation wrong = compile(cases.stream().map(Case::wrong));
    return Stream.concat(
        cases.stream().map(each -> dynamicTest(each.name(), () -> failsAsMarked(each, wrong))),
        Stream.of(
            dynamicTest("no other errors", () -> assertThat(wrong).hadErrorCount(cases.size())),
            dynamicTest(
                "the legal twins compile",
                () -> assertThat(compile(cases.stream().map(Case::right))).succeeded())));
  }

  private Compilation compile(Stream<JavaFileObject> sources) {
    return Javac.compile(Stream.concat(sources, shared.stream()).toArray(JavaFileObject[]::new));
  }

  private static void failsAsMarked(Case mistake, Compilation compilation) {
    List<Diagnostic<? extends JavaFileObject>> errors =
        compilation.errors().stream()
            .filter(error -> mistake.wrong().equals(error.getSource()))
            .toList();
    assertWithMessage(mistake.name()).that(errors).hasSize(1);
    String message = errors.get(0).getMessage(Locale.ROOT);
    mistake.says().forEach(text -> assertThat(message).contains(text));
    assertWithMessage(message).that(errors.get(0).getLineNumber()).isEqualTo(mistake.line());
  }
}
