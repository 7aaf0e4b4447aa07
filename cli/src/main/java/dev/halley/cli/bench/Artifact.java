package dev.halley.cli.bench;

import dev.halley.cli.common.CommandException;
import dev.halley.testkit.tpc.UserCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.FileUtils;

/** A jar that only a benchmark needs. The user's Maven fetches it, with its mirrors and checks. */
record Artifact(String group, String name, String version) {
  static final Artifact COMET =
      new Artifact("org.apache.datafusion", "comet-spark-spark4.1_2.13", "1.2.0");

  Path fetch() throws IOException, InterruptedException {
    Path jar = Files.createDirectories(UserCache.folder()).resolve(name + "-" + version + ".jar");
    if (Files.exists(jar)) {
      return jar;
    }
    Path draft = Files.createTempDirectory(UserCache.folder(), "." + name);
    Path log = UserCache.folder().resolve("download.log");
    try {
      Process maven =
          new ProcessBuilder(
                  "mvn",
                  "-B",
                  "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy",
                  "-Dartifact=" + String.join(":", group, name, version),
                  "-DoutputDirectory=" + draft)
              .directory(draft.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      if (maven.waitFor() != 0) {
        throw new CommandException(
            "Maven could not fetch "
                + name
                + "; its log is "
                + log
                + (equals(COMET) ? ". To go without, add --engines spark,halley" : ""));
      }
      return Files.move(draft.resolve(jar.getFileName()), jar, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }
}
