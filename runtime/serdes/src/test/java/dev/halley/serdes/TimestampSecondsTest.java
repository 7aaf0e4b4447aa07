package dev.halley.serdes;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.halley.processor.table.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Breaks the real serde of {@code timestamp_seconds}, and then its real kernel. */
class TimestampSecondsTest {
  private static final Path SOURCE =
      Path.of("src/main/java/dev/halley/serdes/number/ArithmeticSerdes.java");

  @Test
  void withoutItsFallbackTheBuildFailsOverDecimal() throws IOException {
    JavaFileObject edited =
        file(
            Files.readString(SOURCE)
                .replaceFirst(
                    "@CodegenDispatchFallback(?=\\s+abstract static class TimestampSeconds)", ""));
    Compilation result = Samples.compile(List.of(edited));
    assertThat(result).hadErrorCount(1);
    assertThat(result)
        .hadErrorContaining(
            "[HALLEY018] TimestampSeconds would take its whole operator back to Spark for decimal,")
        .inFile(edited)
        .onLineContaining("class TimestampSeconds");
  }

  @Test
  void withoutOneRowOfItsKernelTheBuildFailsAtItsTypes(@TempDir Path tables) throws IOException {
    String manifest = Resources.toString(Resources.getResource(Manifest.PATH), UTF_8);
    Files.createDirectories(tables.resolve(Manifest.PATH).getParent());
    Files.writeString(
        tables.resolve(Manifest.PATH),
        manifest.replaceFirst("(\"seconds_to_timestamp\".*?)\"float\"", "$1\"int\""));

    JavaFileObject unchanged = file(Files.readString(SOURCE));
    Compilation result = Samples.compile(List.of(unchanged), tables);
    assertThat(result).hadErrorCount(1);
    assertThat(result)
        .hadErrorContaining("[HALLEY014] the kernel `seconds_to_timestamp` has no row for (float)")
        .inFile(unchanged)
        .onLineContaining("@AcceptsTypes({INT, LONG, FLOAT, DOUBLE})");
  }

  private static JavaFileObject file(String text) {
    return JavaFileObjects.forSourceString("dev.halley.serdes.number.ArithmeticSerdes", text);
  }
}
