package dev.halley.tests;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Runs Spark's own compiled test suites with Halley on. It needs -Pspark-suites, and
 * -Dhalley.suites takes a pattern for some of them.
 *
 * <p>Each suite has a file with the tests that fail only because they assert the shape of Spark's
 * plan, or its internals.
 */
@Tag("slow")
@EnabledIf("hasSuites")
class SparkSuitesTest {
  private static final Path LISTS = Path.of("src/test/resources/spark-suites");
  private static final Path SUITES = Path.of("target/spark-suites").toAbsolutePath();

  static boolean hasSuites() {
    return Files.exists(SUITES);
  }

  @TestFactory
  Stream<DynamicTest> suites() throws IOException {
    try (Stream<Path> files = Files.list(LISTS)) {
      return files
          .map(file -> file.getFileName().toString().replaceAll("\\.txt$", ""))
          .filter(suite -> suite.matches(System.getProperty("halley.suites", ".*")))
          .sorted()
          .toList()
          .stream()
          .map(suite -> DynamicTest.dynamicTest(suite, () -> check(suite)));
    }
  }

  private static void check(String suite) throws Exception {
    Set<String> excused =
        Files.readAllLines(LISTS.resolve(suite + ".txt")).stream()
            .filter(line -> !line.startsWith("#"))
            .collect(Collectors.toSet());
    NodeList tests = run("org.apache.spark.sql." + suite);
    Map<String, String> failures = new TreeMap<>();
    for (int i = 0; i < tests.getLength(); i++) {
      Element test = (Element) tests.item(i);
      if (test.getElementsByTagName("failure").item(0) instanceof Element failure) {
        failures.put(test.getAttribute("name").strip(), failure.getAttribute("message"));
      }
    }
    System.out.printf("%s: %d tests, %d failed%n", suite, tests.getLength(), failures.size());
    assertWithMessage("the tests of %s", suite).that(tests.getLength()).isGreaterThan(0);
    failures.keySet().removeAll(excused);
    assertWithMessage("the failures in %s", suite).that(failures).isEmpty();
  }

  private static NodeList run(String suite) throws Exception {
    Path folder = Files.createDirectories(SUITES.resolve("runs").resolve(suite));
    Path results = folder.resolve("TEST-" + suite + ".xml");
    Files.deleteIfExists(results);
    // Spark's tests bring files of the same names as Halley's, and open some by their paths.
    List<String> classPath =
        new ArrayList<>(List.of(SUITES.resolve("sql").toString(), SUITES.resolve("jars") + "/*"));
    classPath.add(System.getProperty("java.class.path"));
    ProcessBuilder command =
        Program.java(
            "-Xmx4g",
            "-Dspark.plugins=dev.halley.HalleyPlugin",
            "-Dspark.halley.rows.alwaysConvert=true",
            "-Dspark.testing=1",
            "-Dspark.test.home=" + folder,
            "-Dspark.ui.enabled=false",
            "-Dspark.driver.host=127.0.0.1",
            "-cp",
            String.join(File.pathSeparator, classPath),
            "org.scalatest.tools.Runner",
            "-oW",
            "-u",
            folder.toString(),
            "-s",
            suite);
    // Some of the tests add a jar by its Maven coordinates, and must not look on the network.
    command.environment().put("DEFAULT_ARTIFACT_REPOSITORY", folder.toUri().toString());
    try (Program program = new Program(command, folder)) {
      program.awaitEnd(Duration.ofHours(1));
    }
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(results.toFile())
        .getElementsByTagName("testcase");
  }
}
