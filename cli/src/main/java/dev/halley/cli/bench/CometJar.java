package dev.halley.cli.bench;

import dev.halley.cli.common.CommandException;
import dev.halley.testkit.tpc.UserCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.FileUtils;

/** Fetches Comet through the user's Maven, with its mirrors and its checks. */
final class CometJar {
  static final String VERSION = "1.2.0";
  private static final String ARTIFACT = "comet-spark-spark4.1_2.13";

  private CometJar() {}

  static Path fetch() throws IOException, InterruptedException {
    Path jar =
        Files.createDirectories(UserCache.folder()).resolve(ARTIFACT + "-" + VERSION + ".jar");
    if (Files.exists(jar)) {
      return jar;
    }
    Path draft = Files.createTempDirectory(UserCache.folder(), ".comet");
    Path log = UserCache.folder().resolve("comet-download.log");
    try {
      Process maven =
          new ProcessBuilder(
                  "mvn",
                  "-B",
                  "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy",
                  "-Dartifact=org.apache.datafusion:" + ARTIFACT + ":" + VERSION,
                  "-DoutputDirectory=" + draft)
              .directory(draft.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      if (maven.waitFor() != 0) {
        throw new CommandException(
            "Maven could not fetch Comet; its log is "
                + log
                + ". To go without, add --engines spark,halley");
      }
      return Files.move(draft.resolve(jar.getFileName()), jar, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }
}
