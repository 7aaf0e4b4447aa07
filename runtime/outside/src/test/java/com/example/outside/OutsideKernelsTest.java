package com.example.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutsideKernelsTest {
  private static final Path CLASSES = Path.of("target/classes/com/example/outside");

  private final Differential sql = Differential.open();

  @BeforeEach
  void fill() {
    sql.set("spark.sql.datetime.java8API.enabled", true)
        .set("spark.halley.batchSize", 13)
        .run(
            """
            CREATE TABLE t USING parquet AS
            SELECT int(id) n, nullif(id % 7, 0) / 2 x, nullif(id % 3, 1) m, date_add(DATE'1969-12-01', int(nullif(id, 5))) d,
              CASE id % 5 WHEN 0 THEN NULL WHEN 1 THEN '' WHEN 2 THEN string(X'61E282') ELSE repeat('é', id) END s
            FROM range(0, 60, 1, 1)""");
    UDFRegistration udfs = sql.spark().udf();
    udfs.register("root", new KernelUdfs.Root(), DataTypes.DoubleType);
    udfs.register("label", new KernelUdfs.Label(), DataTypes.StringType);
    udfs.register("noon", new KernelUdfs.Noon(), DataTypes.TimestampType);
    udfs.register("same", new KernelUdfs.Same(), DataTypes.createArrayType(DataTypes.StringType));
    udfs.register("faulty", new KernelUdfs.Faulty(), DataTypes.IntegerType);
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void kernelsGiveWhatTheJvmFunctionsDo() {
    sql.check(
        "SELECT root(x), label(s, m), label('a', m), label(s, 2L), noon(d), same(array(s, 'b')) FROM t",
        Route.NATIVE);
    sql.check(
        "SELECT if(n > 20, label(s, m), s), transform(array(x, 9), y -> root(y)) FROM (FROM t LIMIT 40 OFFSET 3)",
        Route.NATIVE);
    sql.check("SELECT label(s, m) k, max(root(x)) FROM t GROUP BY 1 ORDER BY k", Route.NATIVE);
  }

  @Test
  void aResultTypeThatTheKernelLacksIsDispatched() {
    sql.spark()
        .udf()
        .register("same", new KernelUdfs.Same(), DataTypes.createArrayType(DataTypes.IntegerType));
    sql.check("SELECT same(array(nullif(s, s))) FROM t", Route.dispatched("does not fit"));
  }

  @ParameterizedTest
  @CsvSource({
    "1, failed: one is refused",
    "2, failed: it panicked: two is too many",
    "3, 'gave Int64, and declares int'",
    "4, gave \\d+ values for \\d+ rows"
  })
  void aFaultFailsTheTaskByNameAndTheJvmLivesOn(int fault, String message) {
    Outcome outcome = sql.compare("SELECT faulty(n * 0 + " + fault + ") FROM t", 0);
    String error =
        ((Answer.Failure) outcome.assertRoute(Route.NATIVE).actual()).error().getMessage();
    assertThat(error)
        .containsMatch("the kernel com.example.outside.OutsideKernels.faulty " + message);
    sql.check("SELECT faulty(n + 5) FROM t", Route.NATIVE);
  }

  @Test
  void aLibraryForAnotherPlatformLeavesTheFunctionToTheJvm() {
    dispatches(new KernelUdfs.UnbuiltRoot(), "has no build for");
  }

  @Test
  void soDoesOneWithAnotherFingerprint() throws Exception {
    Files.copy(built(), buildOf("Stale"), StandardCopyOption.REPLACE_EXISTING);
    dispatches(new KernelUdfs.StaleRoot(), "and the jar was built for 0");
  }

  @Test
  void soDoesOneWithAnotherInterface(@TempDir Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("future.rs"),
            "#[unsafe(no_mangle)] pub extern \"C\" fn halley_interface() -> u32 { 2 }");
    Process rustc =
        new ProcessBuilder(
                "rustc",
                "--crate-type=cdylib",
                "-o",
                buildOf("Future").toString(),
                source.toString())
            .start();
    assertThat(rustc.waitFor()).isEqualTo(0);
    dispatches(new KernelUdfs.FutureRoot(), "version 2 of the interface");
  }

  private void dispatches(UDF1<Double, Double> root, String reason) {
    sql.spark().udf().register("root", root, DataTypes.DoubleType);
    sql.check("SELECT root(x) FROM t", Route.dispatched(reason));
  }

  private static Path built() throws Exception {
    try (Stream<Path> files = Files.list(CLASSES)) {
      return files
          .filter(file -> file.toString().contains("OutsideKernels-"))
          .findFirst()
          .orElseThrow();
    }
  }

  private static Path buildOf(String library) throws Exception {
    return Path.of(
        built().toString().replace("classes", "test-classes").replace("OutsideKernels", library));
  }
}
