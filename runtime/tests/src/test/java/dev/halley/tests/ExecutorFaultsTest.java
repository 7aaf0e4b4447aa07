package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.engine.EngineException;
import dev.halley.engine.NativeLibrary;
import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a process must outlive. Each case needs a JVM of its own. */
class ExecutorFaultsTest {
  @TempDir Path folder;

  @Test
  void anInterruptOrAPassingFailureDoesNotSpoilTheLibrary() throws Exception {
    String option = "-Djava.io.tmpdir=" + folder.resolve("not yet");
    assertThat(run(option, Loading.class)).contains("refused=true interrupted=true sum=45");
  }

  @Test
  void theFilesThatSparkReadsForATaskLeaveItsHeap() throws Exception {
    assertThat(run("-Xmx500m", ManyFiles.class)).contains("handed over 500");
  }

  private String run(String option, Class<?> job) throws Exception {
    try (Program program =
        new Program(
            Program.java(option, "-cp", System.getProperty("java.class.path"), job.getName()),
            folder)) {
      return program.result();
    }
  }

  static final class Loading {
    private Loading() {}

    public static void main(String[] args) throws IOException {
      boolean refused = false;
      try {
        NativeLibrary.manifest();
      } catch (EngineException e) {
        refused = true;
      }
      Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir")));
      Thread.currentThread().interrupt();
      NativeLibrary.manifest();
      boolean interrupted = Thread.interrupted();
      try (Differential sql = Differential.open()) {
        Outcome sum = sql.check("SELECT sum(id) FROM range(10)", Route.NATIVE);
        System.out.printf(
            "refused=%b interrupted=%b sum=%s%n",
            refused, interrupted, sum.query().collectAsList().toString().replaceAll("\\D", ""));
      }
      LocalSpark.stopShared();
    }
  }

  static final class ManyFiles {
    private ManyFiles() {}

    public static void main(String[] args) throws IOException {
      Path table = Path.of("table").toAbsolutePath();
      try (Differential sql = Differential.open()) {
        // A date in the old calendar makes Spark read the file, and the text fills its buffers.
        sql.set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
            .set("spark.sql.files.openCostInBytes", 0)
            .set("spark.sql.files.minPartitionNum", 1)
            .run(
                ("CREATE TABLE t USING parquet LOCATION '%s' AS SELECT DATE'1000-01-01' AS day,"
                        + " repeat(string(id), 600000) AS text FROM range(0, 2, 1, 1)")
                    .formatted(table));
        List<Path> written;
        try (Stream<Path> files = Files.list(table)) {
          written = files.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
        for (int copy = 1; copy < 500; copy++) {
          Files.copy(written.get(0), table.resolve(copy + ".parquet"));
        }
        Outcome outcome =
            sql.run("REFRESH TABLE t")
                .check("SELECT max(day), sum(octet_length(text)) FROM t", Route.NATIVE);
        System.out.println("handed over " + Scans.handedOver(outcome));
      }
      LocalSpark.stopShared();
    }
  }
}
