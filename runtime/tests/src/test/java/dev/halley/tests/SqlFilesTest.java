package dev.halley.tests;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.halley.testkit.SqlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the SQL files; with -Dhalley.sql=a,b only those whose path holds one of the texts. */
class SqlFilesTest {
  static final Path ROOT = Path.of("src/test/resources/sql");

  @TestFactory
  Stream<DynamicTest> files() throws IOException {
    String filter = System.getProperty("halley.sql", "");
    List<Path> files =
        under(ROOT).stream()
            .filter(
                file ->
                    Arrays.stream(filter.split(",", -1))
                        .anyMatch(ROOT.relativize(file).toString()::contains))
            .toList();
    assertWithMessage("SQL files that match '%s'", filter).that(files).isNotEmpty();
    return files.stream().flatMap(SqlFilesTest::tests);
  }

  static List<Path> under(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(".sql")).sorted().toList();
    }
  }

  private static Stream<DynamicTest> tests(Path path) {
    String name = ROOT.relativize(path).toString();
    try {
      SqlFile file = SqlFile.read(path);
      return file.matrix().stream()
          .map(settings -> dynamicTest(name + " " + settings, () -> file.run(settings)));
    } catch (IOException | IllegalArgumentException e) {
      return Stream.of(
          dynamicTest(
              name,
              () -> {
                throw e;
              }));
    }
  }
}
