package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.report.Report;
import dev.halley.testkit.LocalSpark;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where Halley cannot run, Spark does, after one warning. Each case needs a JVM of its own. */
class UnusableHostTest {
  /** It comes first on the job's class path. */
  @TempDir Path folder;

  @Test
  void aLibraryThatCannotLoad() throws Exception {
    for (String platform :
        List.of("linux-x86_64", "linux-aarch64", "macos-aarch64", "macos-x86_64")) {
      Path natives = Files.createDirectories(folder.resolve("dev/halley/native/" + platform));
      Files.writeString(natives.resolve(System.mapLibraryName("halley")), "not a library");
    }
    assertThat(onlyWarning(System.getProperty("os.arch")))
        .contains("the native library could not be loaded");
  }

  @Test
  void anotherPlatform() throws Exception {
    assertThat(onlyWarning("riscv64")).containsMatch("no native library for \\w+-riscv64");
  }

  @Test
  void anotherMinorVersionOfSpark() throws Exception {
    Files.writeString(folder.resolve("spark-version-info.properties"), "version=4.9.0\n");
    assertThat(onlyWarning(System.getProperty("os.arch")))
        .contains("this halley-spark jar is for Spark 4.0 to 4.3, and this is Spark 4.9.0");
  }

  @Test
  void theCompileOnlyStubIsNotPackaged() {
    var copies =
        getClass()
            .getClassLoader()
            .resources("org/apache/spark/sql/execution/exchange/Exchange.class");
    assertThat(copies.toList()).hasSize(1);
  }

  private String onlyWarning(String architecture) throws Exception {
    String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
    ProcessBuilder command =
        Program.java(
            "-Dhalley.log=warn",
            "-Dos.arch=" + architecture,
            "-cp",
            classPath,
            Job.class.getName());
    try (Program job = new Program(command, folder)) {
      String output = job.result();
      assertThat(output).contains("sum=45 accelerated=false");
      List<String> warnings =
          output.lines().filter(line -> line.contains("WARN") && line.contains("Halley")).toList();
      assertThat(warnings).hasSize(1);
      String reason = warnings.get(0).substring(warnings.get(0).lastIndexOf(": ") + 2);
      assertThat(output.split("EXPLAIN", -1)[1].split("ASSERTED", -1)[0]).contains(reason);
      assertThat(output.split("ASSERTED", -1)[1]).contains(reason);
      return warnings.get(0);
    }
  }

  static final class Job {
    private Job() {}

    public static void main(String[] args) {
      Dataset<Row> query = LocalSpark.shared().sql("SELECT sum(id) FROM range(10)");
      long sum = query.collectAsList().get(0).getLong(0);
      boolean accelerated = query.queryExecution().executedPlan().toString().contains("Halley");
      System.out.println("sum=" + sum + " accelerated=" + accelerated);
      System.out.println("EXPLAIN");
      query.explain();
      System.out.println(
          "ASSERTED"
              + assertThrows(AssertionError.class, Report.of(query)::assertNative).getMessage());
      LocalSpark.stopShared();
    }
  }
}
