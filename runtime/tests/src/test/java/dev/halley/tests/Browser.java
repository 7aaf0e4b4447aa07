package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.apache.commons.text.StringEscapeUtils;

/** The Chromium on PATH, or the one that -Dhalley.chromium names. */
record Browser(Path folder) {
  /** A page as the browser holds it once its scripts have run. */
  record Page(Browser browser, String site, String html) {
    /** Opens the first link whose text starts so. */
    Page follow(String text) throws IOException, InterruptedException {
      Matcher link =
          Pattern.compile("<a [^>]*href=\"([^\"]+)\"[^>]*>\\s*" + Pattern.quote(text))
              .matcher(html);
      assertWithMessage("a link %s in %s", text, html).that(link.find()).isTrue();
      return browser.open(site, StringEscapeUtils.unescapeHtml4(link.group(1)));
    }

    /** The text of each row of a table's body, with a bar after each cell. */
    List<String> rows(String id) {
      String table = html.replaceFirst("(?s).*?id=\"" + id + "\".*?<tbody>(.*?)</tbody>.*", "$1");
      return Pattern.compile("(?s)<tr>(.*?)</tr>")
          .matcher(table)
          .results()
          .map(
              row ->
                  row.group(1)
                      .replace("</td>", "|")
                      .replaceAll("<meter.*?</meter> ", "[bar]")
                      .replaceAll("<[^>]*>", ""))
          .toList();
    }
  }

  Page open(String site, String path) throws IOException, InterruptedException {
    return new Page(this, site, run(site + path));
  }

  Page photograph(String site, String path, Path picture, int height)
      throws IOException, InterruptedException {
    String html =
        run(
            "--screenshot=" + picture.toAbsolutePath(),
            "--window-size=1200," + height,
            site + path);
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(1200);
    return new Page(this, site, html);
  }

  private String run(String... options) throws IOException, InterruptedException {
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
