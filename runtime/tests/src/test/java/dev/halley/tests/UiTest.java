package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.security.auth.module.UnixSystem;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the Halley tab in the Chromium on PATH, or the one that -Dhalley.chromium names. */
@Tag("external")
class UiTest {
  private static final String MARKUP = "<script>document.title='ran'</script>";
  private static final Path SCREENSHOT =
      Path.of(Boolean.getBoolean("halley.regenerate") ? "../../docs" : "target", "ui.png");

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    LocalSpark.stopShared();
    // The UI listens on SPARK_LOCAL_IP, which the build sets to loopback.
    assertThat(System.getenv("SPARK_LOCAL_IP")).isEqualTo("127.0.0.1");
    spark =
        LocalSpark.start(
            LocalSpark.forTests().set("spark.ui.enabled", "true").set("spark.ui.port", "0"));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void theTabRanksCausesAndKeepsUsersTextAsText() throws Exception {
    Tpc.H.data(0.01).generate(spark, TpcData.Progress.SILENT).register(spark);
    run("TPC-H Q1", Tpc.H.sql("q1"));
    run("TPC-H Q3", Tpc.H.sql("q3"));
    spark.conf().set("spark.halley.dispatcher.enabled", false);
    run(
        "Latest sale by flag",
        "SELECT l_returnflag, max(timestamp_seconds(l_extendedprice)) FROM lineitem GROUP BY 1");
    spark.conf().set("spark.halley.dispatcher.enabled", true);
    spark.conf().set("spark.halley.operator.SortExec.enabled", false);
    run("Nations by name", "SELECT n_name FROM nation ORDER BY 1");

    String overview =
        browse("/halley/", "--screenshot=" + SCREENSHOT.toAbsolutePath(), "--window-size=1200,620");
    assertThat(ImageIO.read(SCREENSHOT.toFile()).getWidth()).isEqualTo(1200);
    assertThat(overview)
        .containsMatch("(?s)id=\"causes\".*timestamp_seconds.*Fix: .*id=\"queries\".*TPC-H Q1");

    spark.conf().set("spark.sql.redaction.string.regex", "secret\\d+");
    run(
        MARKUP,
        "SELECT parse_json(n_nationkey || '') AS `"
            + MARKUP
            + "` FROM nation WHERE n_name <> 'secret42'");
    overview = browse("/halley/");
    String link = overview.replaceFirst("(?s).*?id=\"queries\".*?href=\"([^\"]+)\".*", "$1");
    String details = browse(link);
    assertThat(details).contains("(redacted)");
    for (String page : List.of(overview, details)) {
      assertThat(page).contains("&lt;script&gt;");
      assertThat(page).doesNotContain(MARKUP);
      assertThat(page).doesNotContain("secret42");
    }
    assertThat(browse("/halley/query/?id=none")).contains("No such query");
  }

  private static void run(String description, String query) throws Exception {
    spark.sparkContext().setJobDescription(description);
    spark.sql(query).collect();
    spark.sparkContext().listenerBus().waitUntilEmpty();
  }

  /** The page as the browser holds it once its scripts have run. */
  private static String browse(String path, String... options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("halley.chromium", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + Files.createTempDirectory(folder, "profile"),
                "--dump-dom"));
    if (new UnixSystem().getUid() == 0) {
      // Chromium will not start as root with its sandbox.
      command.add("--no-sandbox");
    }
    command.addAll(List.of(options));
    command.add("http://127.0.0.1:" + spark.sparkContext().ui().get().boundPort() + path);
    Path page = folder.resolve("page.html");
    Path errors = folder.resolve("errors.txt");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(page.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      boolean succeeded = browser.waitFor(2, TimeUnit.MINUTES) && browser.exitValue() == 0;
      assertWithMessage("Chromium failed: %s", Files.readString(errors)).that(succeeded).isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(page);
  }
}
