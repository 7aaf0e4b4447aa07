package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.HalleyPlugin;
import dev.halley.testkit.Differential;
import io.trino.tpch.TpchTable;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submits jobs to a standalone cluster with two executor processes on loopback. It needs PySpark's
 * commands on PATH, Halley in the local Maven repository, and the folder with the jars of Delta and
 * Iceberg in -Dhalley.lakes.
 */
@Tag("external")
class ClusterTest {
  private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  private static final Integer MINUTES = Integer.getInteger("halley.minutes", 0);
  private static final List<Program> DAEMONS = new ArrayList<>();

  @TempDir static Path folder;
  private static String master;
  private static Path userJar;

  @BeforeAll
  static void start() throws Exception {
    Files.writeString(
        folder.resolve("spark-defaults.conf"),
        """
        spark.plugins dev.halley.HalleyPlugin
        spark.halley.explain.fallback.strict.enabled true
        spark.driver.host 127.0.0.1
        spark.driver.extraJavaOptions %1$s
        spark.executor.extraJavaOptions %1$s
        spark.executor.cores 1
        spark.executor.memory 600m
        spark.scheduler.minRegisteredResourcesRatio 1
        spark.cores.max 2
        spark.locality.wait 0
        spark.shuffle.io.maxRetries 0
        spark.sql.artifact.isolation.enabled false
        spark.sql.shuffle.partitions 3
        spark.ui.enabled false
        """
            .formatted(QUICK_JIT));
    int port = Program.freePort();
    master = "spark://127.0.0.1:" + port;
    daemon("master.Master", "127.0.0.1", "--port", String.valueOf(port)).await("elected leader");
    worker("127.0.0.1", 2).await("Successfully registered");

    userJar = folder.resolve("user.jar");
    String[] arguments = {
      "cf", userJar.toString(), "-C", sourceOf(ClusterJob.class), "dev/halley/tests"
    };
    assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
        .isEqualTo(0);
  }

  @AfterAll
  static void stop() {
    DAEMONS.forEach(Program::close);
  }

  @Test
  void tpchGivesSparksAnswersThoughAnExecutorIsKilled() throws Exception {
    String output = submit(ClusterJob.class, List.of(), System.getProperty("halley.scale", "0.01"));
    assertThat(output).contains("22 queries agree, and 1 executor was lost");
  }

  /** With -Dhalley.minutes=60 it runs for an hour, and -Dhalley.seed draws other queries. */
  @Test
  void faultsLoseNoRowsThatSparkKeeps() throws Exception {
    String output =
        submit(
            FaultJob.class,
            List.of(
                "spark.shuffle.manager=" + Arrivals.class.getName(),
                "spark.executor.extraJavaOptions=" + QUICK_JIT + " -Duser.language=tr",
                "spark.stage.maxConsecutiveAttempts=10"),
            System.getProperty("halley.seed", "1"),
            "10",
            MINUTES.toString());
    output.lines().filter(line -> line.startsWith("Survived")).forEach(System.out::println);
    assertThat(output)
        .containsMatch(
            "DELETE_SHUFFLE_FILES=[1-9].*KILL_EXECUTOR=[1-9].*CANCEL=[1-9].* [1-9]\\d* failed fetches");
  }

  @Test
  void aPysparkJobRunsBesideIcebergWithTheJarFromARepository() throws Exception {
    Path plugin = Path.of(sourceOf(HalleyPlugin.class));
    // The jar is at <repository>/dev/halley/halley-spark/<version>/.
    Path repository = plugin.resolve("../../../../..").normalize();
    Path ivy =
        Files.writeString(
            folder.resolve("ivy.xml"),
            """
            <ivysettings>
              <settings defaultResolver="local"/>
              <resolvers><ibiblio name="local" m2compatible="true" root="%s"/></resolvers>
            </ivysettings>"""
                .formatted(repository.toUri()));
    String output =
        submit(
            "--packages",
            "dev.halley:halley-spark:" + plugin.getParent().getFileName(),
            "--conf",
            "spark.jars.ivySettings=" + ivy,
            "--conf",
            "spark.jars.ivy=" + folder.resolve("ivy"),
            "--jars",
            userJar + "," + System.getProperty("halley.lakes") + "/iceberg-*.jar",
            Path.of("src/test/python/cluster_job.py").toAbsolutePath().toString());
    assertThat(output).containsMatch("Ran 6 tests in .*\\s+OK");
  }

  /** The jar is the one that .ci/example leaves. */
  @Test
  void theExamplesKernelsLoadOnEachExecutor() throws Exception {
    Path example = Path.of("../../target/custom-kernel-1.0.jar").toRealPath();
    String job = Path.of("src/test/python/kernel_job.py").toAbsolutePath().toString();
    assertThat(submit("--jars", sourceOf(HalleyPlugin.class) + "," + example, job))
        .containsMatch("Ran 1 test in .*\\s+OK");
  }

  @Test
  @Tag("slow")
  void writesSurviveFaultsAndOtherEnginesReadThem() throws Exception {
    String s3Client =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> jar.matches(".*(hadoop-aws|software.amazon|reactive-streams).*"))
            .collect(Collectors.joining(File.pathSeparator));
    String jars =
        String.join(
            ",",
            sourceOf(HalleyPlugin.class),
            userJar.toString(),
            System.getProperty("halley.lakes") + "/*.jar");
    List<String> arguments = new ArrayList<>(List.of("--jars", jars));
    for (String process : List.of("driver", "executor")) {
      arguments.addAll(List.of("--conf", "spark." + process + ".extraClassPath=" + s3Client));
    }
    // Spark speculates only on another host.
    try (S3Server s3 = new S3Server(Files.createDirectory(folder.resolve("s3")));
        Program other = worker("127.0.0.2", 1)) {
      other.await("Successfully registered");
      s3.settings()
          .forEach(
              (key, value) ->
                  arguments.addAll(List.of("--conf", "spark.hadoop." + key + "=" + value)));
      arguments.add(Path.of("src/test/python/write_job.py").toAbsolutePath().toString());
      assertThat(submit(arguments.toArray(String[]::new))).containsMatch("Ran 3 tests in .*\\s+OK");
    }
  }

  private static Program worker(String host, int cores) throws IOException {
    return daemon(
        "worker.Worker",
        host,
        "--cores",
        String.valueOf(cores),
        "--memory",
        "2g",
        "--work-dir",
        host,
        master);
  }

  private static Program daemon(String name, String host, String... arguments) throws IOException {
    return start(
        List.of(
            "spark-class", "org.apache.spark.deploy." + name, "--host", host, "--webui-port", "0"),
        arguments);
  }

  private static String submit(Class<?> job, List<String> settings, String... arguments)
      throws Exception {
    String jars =
        String.join(
            ",",
            sourceOf(HalleyPlugin.class),
            sourceOf(Differential.class),
            sourceOf(TpchTable.class),
            sourceOf(io.trino.tpcds.Table.class));
    List<String> all = new ArrayList<>(List.of("--jars", jars, "--class", job.getName()));
    settings.forEach(setting -> all.addAll(List.of("--conf", setting)));
    all.add(userJar.toString());
    all.addAll(List.of(arguments));
    return submit(all.toArray(String[]::new));
  }

  private static String submit(String... arguments) throws IOException, InterruptedException {
    try (Program job = start(List.of("spark-submit", "--master", master), arguments)) {
      return job.result(Duration.ofMinutes(MINUTES));
    }
  }

  private static Program start(List<String> command, String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(command.stream(), Stream.of(arguments)).toList());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_CONF_DIR", folder.toString());
    builder.environment().put("SPARK_LOCAL_DIRS", folder.resolve("local").toString());
    builder
        .environment()
        .put(
            "SPARK_DAEMON_JAVA_OPTS",
            QUICK_JIT + " -Dspark.master.rest.enabled=false -Dspark.deploy.maxExecutorRetries=-1");
    Program program = new Program(builder, folder);
    DAEMONS.add(0, program);
    return program;
  }

  private static String sourceOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
