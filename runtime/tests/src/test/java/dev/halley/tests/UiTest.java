package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import dev.halley.report.ApplicationReport;
import dev.halley.testkit.HeardReports;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import dev.halley.tests.Browser.Page;
import dev.halley.ui.SinglePage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.history.FsHistoryProvider;
import org.apache.spark.deploy.history.HistoryServer;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Option;

/** Opens the Halley tab in a browser. Its pictures go to the target folder. */
@Tag("external")
class UiTest {
  private static final String MARKUP = "<script>document.title='ran'</script>";
  private static final String PREFIX = "/proxy/application_1";
  private static final CountDownLatch STARTED = new CountDownLatch(1);
  private static final Path SCREENSHOT =
      Path.of(Boolean.getBoolean("halley.regenerate") ? "../../docs" : "target", "ui.png");

  @TempDir Path folder;
  private Path logs;
  private SparkSession spark;
  private Browser browser;

  @BeforeEach
  void start() throws IOException {
    LocalSpark.stopShared();
    // The UI listens on SPARK_LOCAL_IP, which the build sets to loopback.
    assertThat(System.getenv("SPARK_LOCAL_IP")).isEqualTo("127.0.0.1");
    logs = Files.createDirectory(folder.resolve("logs"));
    spark =
        LocalSpark.start(
            LocalSpark.forTests()
                .set("spark.ui.enabled", "true")
                .set("spark.ui.port", "0")
                .set("spark.sql.ui.retainedExecutions", "100")
                .set("spark.eventLog.enabled", "true")
                .set("spark.eventLog.dir", logs.toUri().toString()));
    browser = new Browser(folder);
  }

  @AfterEach
  void stop() {
    spark.stop();
  }

  @Test
  void causesAndDispatchedFunctionsAreRankedWithTheirCostliestQueries() throws Exception {
    Tpc.H.data(0.01).generate(spark, TpcData.Progress.SILENT).register(spark);
    run("TPC-H Q1", Tpc.H.sql("q1"));
    run("TPC-H Q3", Tpc.H.sql("q3"));
    String latest =
        "SELECT l_returnflag, max(timestamp_seconds(l_extendedprice)) FROM lineitem GROUP BY 1";
    run("Latest sale by flag", latest);
    spark.conf().set("spark.halley.operator.SortExec.enabled", false);
    run("Nations by name", "SELECT n_name FROM nation ORDER BY 1");
    run("Regions by name", "SELECT r_name FROM region ORDER BY 1");
    run("Suppliers by name", "SELECT s_name FROM supplier ORDER BY 1");
    run("Items by comment", "SELECT l_comment FROM lineitem ORDER BY 1");
    assertThrows(Exception.class, () -> run("Share of each id", "SELECT 1 / id FROM range(3)"));

    Page overview = browser.photograph(site(), "/halley/", SCREENSHOT, 900);
    String causes = String.join("\n", overview.rows("causes"));
    assertThat(causes)
        .containsMatch(
            "timestamp_seconds.*inside native operators, and took .*\\|Latest sale by flag \\(");
    assertThat(causes)
        .containsMatch(
            "Fix: set spark.halley.operator.SortExec.enabled=true.*Items by comment.*All 4 queries");
    assertThat(overview.follow("All 4 queries").rows("queries")).hasSize(4);
  }

  @Test
  void queriesThatFailRunOrAreCancelledSaySoAndDoNotCountAsNative() throws Exception {
    spark.conf().set("spark.sql.redaction.string.regex", "secret\\d+");
    run("fine", "SELECT id + 1 FROM range(3)");
    assertThrows(Exception.class, () -> run("divides", "SELECT 1 / id FROM range(3)"));
    assertThrows(AnalysisException.class, () -> run("typo", "SELECT secret42 FROM range(3)"));
    UDF1<Long, Long> waits =
        id -> {
          STARTED.countDown();
          Thread.sleep(Long.MAX_VALUE);
          return id;
        };
    spark.udf().register("waits", waits, DataTypes.LongType);
    CompletableFuture<Void> slow =
        CompletableFuture.runAsync(
            () -> {
              spark.sparkContext().setJobGroup("slow", "slow", true);
              spark.sql("SELECT waits(id) FROM range(1)").collect();
            });
    STARTED.await();

    Page page = browser.photograph(site(), "/halley/", Path.of("target", "ui-status.png"), 700);
    assertThat(page.html()).contains("Queries that stay native: 1 of 1.");
    assertThat(page.html()).contains("Not counted: 1 running, 2 failed.");
    assertThat(page.html()).doesNotContain("secret42");
    List<String> rows = page.rows("queries");
    assertThat(rows.get(0)).containsMatch("slow\\|running\\|.*\\|2 of 2 planned");
    assertThat(rows.get(1))
        .containsMatch("typo\\[UNRESOLVED_COLUMN.*redacted.*\\|failed\\|.*no plan");
    assertThat(rows.get(2))
        .containsMatch("divides\\[DIVIDE_BY_ZERO].*\\|failed\\|.*\\|2 of 2 planned");
    assertThat(rows.get(3)).containsMatch("fine\\|succeeded\\|.*\\|\\[bar]2 of 2\\|");
    assertThat(page.follow("divides").html()).contains("Status: failed\n[DIVIDE_BY_ZERO]");

    spark.sparkContext().cancelJobGroup("slow");
    assertThrows(ExecutionException.class, slow::get);
    assertThat(browser.open(site(), "/halley/").rows("queries").get(0)).contains("|cancelled|");
  }

  @Test
  void behindAProxyTheListIsSearchedPagedAndKeepsItsSort() throws Exception {
    for (int i = 10; i < 62; i++) {
      run("step_" + i + " of Ann's <job>", "SELECT id FROM range(1)");
    }
    String wide = "x".repeat(120) + "_end";
    run("wide", "SELECT id + 1 AS " + wide + " FROM range(1)");
    HttpServer proxy = proxyTo(site());
    try {
      String front = "http://127.0.0.1:" + proxy.getAddress().getPort();
      Page first = browser.open(front, PREFIX + "/halley/");
      assertThat(first.rows("queries")).hasSize(50);
      assertThat(first.html()).contains("action=\"" + PREFIX + "/halley/#list\"");
      assertThat(first.follow("wide").html()).contains(wide);

      Page second = first.follow("Description").follow("Description").follow("Next");
      assertThat(second.rows("queries")).hasSize(3);
      assertThat(second.rows("queries").get(0)).contains("step_60");
      Page details = second.follow("step_60");
      assertThat(details.follow("Its metrics").html()).contains("Details for Query");
      assertThat(details.follow("Back to the list").rows("queries"))
          .isEqualTo(second.rows("queries"));

      String search = PREFIX + "/halley/?search=ANN%27s+%3Cjob%3E+step_61&page=9&sort=nothing";
      Page found = browser.photograph(front, search, Path.of("target", "ui-search.png"), 500);
      assertThat(found.html()).contains("1 found. Page 1 of 1.");
      assertThat(found.rows("queries").get(0)).contains("step_61");
    } finally {
      proxy.stop(0);
    }
  }

  @Test
  void usersTextStaysTextInTheTabTheHistoryServerAndTheSinglePage() throws Exception {
    spark.conf().set("spark.sql.redaction.string.regex", "secret\\d+");
    String query =
        "SELECT parse_json(id || '') AS `"
            + MARKUP
            + "` FROM range(3) WHERE id || '' <> 'secret42'";
    ApplicationReport heard = HeardReports.during(spark.sparkContext(), () -> run(MARKUP, query));
    assertSafe(browser.open(site(), "/halley/"));
    assertThat(
            browser
                .open(site(), "/halley/?search=%22%3E%3Cscript%3Edocument.title%3D1%3C/script%3E")
                .html())
        .doesNotContain("<title>1");
    assertThat(browser.open(site(), "/halley/query/?id=none").html()).contains("No such query");
    String application = spark.sparkContext().applicationId();
    spark.stop();

    // The second server finds the first one's store, and does not replay the log.
    for (int start = 0; start < 2; start++) {
      HistoryServer server = historyServer();
      try {
        String history = "http://127.0.0.1:" + server.boundPort();
        Page jobs = browser.open(history, "/history/" + application + "/jobs/");
        assertSafe(jobs.follow("Halley"));
        browser.photograph(
            history,
            "/history/" + application + "/halley/",
            Path.of("target", "ui-history.png"),
            600);
      } finally {
        server.stop();
      }
    }

    Path file = folder.resolve("report.html");
    Files.writeString(file, SinglePage.of(heard, MARKUP));
    String single =
        browser
            .photograph("file://", file.toString(), Path.of("target", "ui-page.png"), 700)
            .html();
    assertSafe(single);
    assertThat(single).contains("(redacted)");
    assertThat(single).doesNotContainMatch("src=|href=\"[^#]");
  }

  private static void assertSafe(Page overview) throws Exception {
    String details = overview.follow("&lt;script&gt;").html();
    assertThat(details).contains("(redacted)");
    assertSafe(overview.html());
    assertSafe(details);
  }

  private static void assertSafe(String page) {
    assertThat(page).contains("&lt;script&gt;");
    assertThat(page).doesNotContain(MARKUP);
    assertThat(page).doesNotContain("secret42");
  }

  private HistoryServer historyServer() {
    SparkConf conf =
        new SparkConf(false)
            .set("spark.history.fs.logDirectory", logs.toUri().toString())
            .set("spark.history.store.path", folder.resolve("store").toString());
    FsHistoryProvider provider = new FsHistoryProvider(conf);
    HistoryServer server =
        new HistoryServer(conf, provider, new SecurityManager(conf, Option.empty(), null), 0);
    server.bind();
    provider.start();
    provider.checkForLogs();
    return server;
  }

  /** Serves a site under a prefix, and nothing outside it. */
  private static HttpServer proxyTo(String site) throws IOException {
    HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext(
        PREFIX,
        exchange -> {
          URI target =
              URI.create(site + exchange.getRequestURI().toString().substring(PREFIX.length()));
          HttpResponse<byte[]> answer =
              client
                  .sendAsync(
                      HttpRequest.newBuilder(target).header("X-Forwarded-Context", PREFIX).build(),
                      HttpResponse.BodyHandlers.ofByteArray())
                  .join();
          exchange
              .getResponseHeaders()
              .put("Content-Type", answer.headers().allValues("Content-Type"));
          exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
          exchange.getResponseBody().write(answer.body());
          exchange.close();
        });
    proxy.start();
    return proxy;
  }

  private void run(String description, String query) {
    spark.sparkContext().setJobDescription(description);
    spark.sql(query).collect();
  }

  /** The UI's address, once it has heard of all that has happened. */
  private String site() throws TimeoutException {
    spark.sparkContext().listenerBus().waitUntilEmpty();
    return "http://127.0.0.1:" + spark.sparkContext().ui().get().boundPort();
  }
}
