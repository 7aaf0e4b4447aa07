package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.util.ArrowUtils;

/** What must be gone once every task has ended. Linux only. */
final class Leaks {
  private Leaks() {}

  static void assertNone() throws IOException {
    assertThat(ArrowUtils.rootAllocator().getAllocatedMemory()).isEqualTo(0);
    assertThat(SparkEnv.get().memoryManager().executionMemoryUsed()).isEqualTo(0);
    // A spill file has no name, so it lasts exactly as long as its descriptor.
    for (File descriptor : new File("/proc/self/fd").listFiles()) {
      try {
        String target = Files.readSymbolicLink(descriptor.toPath()).toString();
        assertThat(target).doesNotContain(".parquet");
        for (File directory : SparkEnv.get().blockManager().diskBlockManager().localDirs()) {
          assertThat(target).doesNotContain(directory.getName());
        }
      } catch (NoSuchFileException closedMeanwhile) {
        // Such as the descriptor that listed the others.
      }
    }
  }
}
