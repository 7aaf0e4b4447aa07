package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.report.Report;
import dev.halley.testkit.LocalSpark;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library is loaded once in a JVM, so this needs one of its own. */
class MissingLibraryTest {
  @Test
  void aLibraryThatCannotLoadLeavesQueriesToSparkWithOneWarning(@TempDir Path damaged)
      throws Exception {
    for (String platform :
        List.of("linux-x86_64", "linux-aarch64", "macos-aarch64", "macos-x86_64")) {
      Path folder = Files.createDirectories(damaged.resolve("dev/halley/native/" + platform));
      Files.writeString(folder.resolve(System.mapLibraryName("halley")), "not a library");
    }
    String output = runJob(damaged + File.pathSeparator + System.getProperty("java.class.path"));

    assertThat(output).contains("sum=45 native=0");
    assertThat(
            output
                .lines()
                .filter(line -> line.contains("WARN") && line.contains("Halley"))
                .toList())
        .hasSize(1);
    assertThat(output).contains("the native library could not be loaded");
  }

  @Test
  void theCompileOnlyStubIsNotPackaged() {
    var copies =
        getClass()
            .getClassLoader()
            .resources("org/apache/spark/sql/execution/exchange/Exchange.class");
    assertThat(copies.toList()).hasSize(1);
  }

  private static String runJob(String classPath) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Dhalley.log=warn", "-cp", classPath, Job.class.getName()));
    Process job = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(job.getInputStream().readAllBytes(), UTF_8);
    assertThat(job.waitFor()).isEqualTo(0);
    return output;
  }

  static final class Job {
    private Job() {}

    public static void main(String[] args) {
      Dataset<Row> query = LocalSpark.shared().sql("SELECT sum(id) FROM range(10)");
      long sum = query.collectAsList().get(0).getLong(0);
      System.out.println("sum=" + sum + " native=" + Report.of(query).nativeOperators().size());
      LocalSpark.stopShared();
    }
  }
}
