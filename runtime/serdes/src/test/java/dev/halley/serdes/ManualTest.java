package dev.halley.serdes;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.halley.processor.report.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Compiles the samples in the manual for serde authors. */
class ManualTest {
  private static final Pattern ENTRY = Pattern.compile("(?ms)^## (HALLEY\\d+)$(.*?)(?=^## )");

  /** These are about the build's set-up, which no source file can show. */
  private static final List<String> WITHOUT_SAMPLE =
      List.of(Code.BAD_TABLE.id(), Code.CANNOT_CHECK.id());

  @Test
  void everyCodeHasAnEntry() throws IOException {
    assertThat(entries().keySet())
        .containsExactlyElementsIn(Arrays.stream(Code.values()).map(Code::id).toList())
        .inOrder();
  }

  @Test
  void eachMistakeRaisesItsCodeAndNothingElse() throws IOException {
    Map<String, JavaFileObject> mistakes = samples('+');
    Compilation result = Samples.compile(List.copyOf(mistakes.values()));
    mistakes.forEach(
        (code, source) -> {
          List<String> raised =
              result.diagnostics().stream()
                  .filter(each -> source.equals(each.getSource()))
                  .map(each -> each.getMessage(Locale.ROOT))
                  .toList();
          assertWithMessage(code).that(raised).hasSize(1);
          assertThat(raised.get(0)).startsWith("[" + code + "]");
        });
  }

  @Test
  void eachRepairCompiles() throws IOException {
    assertThat(Samples.compile(List.copyOf(samples('-').values()))).succeededWithoutWarnings();
  }

  @Test
  void theGuidesSamplesCompile() throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    for (String sample : blocks("java", page("adding-an-expression.md"))) {
      sources.add(Samples.source("guide" + sources.size(), sample));
    }
    assertThat(sources).isNotEmpty();
    assertThat(Samples.compile(sources)).succeededWithoutWarnings();
  }

  /** One side of each entry's diff, by its code. */
  private static Map<String, JavaFileObject> samples(char leftOut) throws IOException {
    Map<String, JavaFileObject> samples = new LinkedHashMap<>();
    entries()
        .forEach(
            (code, text) -> {
              if (!WITHOUT_SAMPLE.contains(code)) {
                String side =
                    blocks("diff", text).get(0).replaceAll("(?m)^[" + leftOut + "].*\n|^.", "");
                samples.put(
                    code,
                    Samples.source("dev.halley.serdes." + code.toLowerCase(Locale.ROOT), side));
              }
            });
    return samples;
  }

  private static Map<String, String> entries() throws IOException {
    Map<String, String> entries = new LinkedHashMap<>();
    for (MatchResult entry : ENTRY.matcher(page("errors.md")).results().toList()) {
      entries.put(entry.group(1), entry.group(2));
    }
    return entries;
  }

  private static List<String> blocks(String language, String text) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("../../docs", name));
  }
}
