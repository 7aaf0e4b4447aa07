package dev.halley.lakes;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.halley.testkit.SqlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Lakes.class)
class LakeFilesTest {
  @TestFactory
  List<DynamicTest> delta() throws IOException {
    return tests("delta");
  }

  @TestFactory
  List<DynamicTest> iceberg() throws IOException {
    Lakes.assumeIceberg();
    return tests("iceberg");
  }

  private static List<DynamicTest> tests(String format) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> paths = Files.list(Path.of("src/test/resources", format))) {
      for (Path path : paths.sorted().toList()) {
        SqlFile file = SqlFile.read(path);
        file.matrix()
            .forEach(each -> tests.add(dynamicTest(path + " " + each, () -> file.run(each))));
      }
    }
    return tests;
  }
}
