package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.exec.HalleyShuffleExchangeExec;
import dev.halley.exec.Scala;
import dev.halley.exec.SmallResultToRowExec;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.Adler32;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A map task leaves the files that Spark expects, whether it writes them in one pass or not. */
class ShuffleFilesTest {
  /** The last is too large to wait on the heap. */
  @ParameterizedTest
  @CsvSource({"3, 1000", "300, 100", "3, 7000000"})
  void theFilesAreCountedCheckedAndDeleted(int partitions, int rows) throws IOException {
    try (Differential sql = Differential.open()) {
      Outcome outcome =
          sql.check(
              "SELECT count(*), bit_xor(h) FROM (SELECT /*+ REPARTITION(%d, h) */ xxhash64(id) AS h FROM range(0, %d, 1, 1))"
                  .formatted(partitions, rows),
              Route.NATIVE);
      var shuffle = Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class).get(1);
      byte[] data = read(shuffle, ".data").array();
      assertThat(shuffle.longMetric("shuffleBytesWritten").value()).isEqualTo(data.length);
      assertThat(shuffle.longMetric("shuffleRecordsWritten").value()).isEqualTo(rows);
      ByteBuffer index = read(shuffle, ".index");
      ByteBuffer checksums = read(shuffle, ".ADLER32");
      for (int partition = 0; partition < partitions; partition++) {
        int start = (int) index.getLong(partition * Long.BYTES);
        Adler32 sum = new Adler32();
        sum.update(data, start, (int) index.getLong((partition + 1) * Long.BYTES) - start);
        assertThat(checksums.getLong()).isEqualTo(sum.getValue());
      }
      SparkEnv.get().shuffleManager().unregisterShuffle(shuffle.shuffleId());
      assertThat(filesOf(shuffle)).isEmpty();
    }
  }

  @Test
  void aSmallResultIsSortedWithoutASampleIfSparkWouldMergeItsRanges() {
    try (Differential sql = Differential.open()) {
      String sorted =
          "SELECT id % 50 AS k, count(*) FROM range(0, 900, 1, 2) GROUP BY k ORDER BY k";
      Outcome small = sql.check(sorted, Route.NATIVE);
      assertThat(rangesOf(small)).isEqualTo(1);
      assertThat(Plans.all(small.plan(), SmallResultToRowExec.class)).hasSize(1);
      sql.set("spark.sql.adaptive.coalescePartitions.minPartitionSize", 100);
      assertThat(rangesOf(sql.check(sorted, Route.NATIVE))).isEqualTo(3);
      sql.set("spark.sql.adaptive.coalescePartitions.minPartitionSize", "1m")
          .set("spark.sql.adaptive.coalescePartitions.enabled", false);
      assertThat(rangesOf(sql.check(sorted, Route.NATIVE))).isEqualTo(3);
    }
  }

  private static int rangesOf(Outcome outcome) {
    return Plans.all(outcome.plan(), HalleyShuffleExchangeExec.class).get(0).numPartitions();
  }

  private static ByteBuffer read(HalleyShuffleExchangeExec shuffle, String suffix)
      throws IOException {
    File file =
        filesOf(shuffle).stream()
            .filter(each -> each.getName().endsWith(suffix))
            .findAny()
            .orElseThrow();
    return ByteBuffer.wrap(Files.readAllBytes(file.toPath()));
  }

  private static List<File> filesOf(HalleyShuffleExchangeExec shuffle) {
    return Scala.list(SparkEnv.get().blockManager().diskBlockManager().getAllFiles()).stream()
        .filter(file -> file.getName().startsWith("shuffle_" + shuffle.shuffleId() + "_"))
        .toList();
  }
}
