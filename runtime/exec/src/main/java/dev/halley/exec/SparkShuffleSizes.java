package dev.halley.exec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.ShuffleBlockId;

/**
 * Estimates the bytes that Spark's own shuffle would write for each partition of one task. Adaptive
 * execution merges and splits partitions by these, with thresholds that users have tuned for Spark.
 *
 * <p>The size of the rows is known. How well they compress is measured on samples, with the
 * application's own codec.
 */
final class SparkShuffleSizes {
  private final long[] bytes;

  /** What the codec adds to a stream, however short. */
  private long overhead = -1;

  private double ratio = 1;

  SparkShuffleSizes(int partitions) {
    bytes = new long[partitions];
  }

  void add(Block block) {
    if (block.sample().length > 0) {
      if (overhead < 0) {
        overhead = compressedSize(new byte[1]) - 1L;
      }
      ratio =
          (double) Math.max(1, compressedSize(block.sample()) - overhead) / block.sample().length;
    }
    if (bytes[block.partition()] == 0) {
      bytes[block.partition()] = Math.max(0, overhead);
    }
    // Spark writes each row after its length.
    long plain = block.rowBytes() + (long) Integer.BYTES * block.rows();
    bytes[block.partition()] += (long) Math.ceil(ratio * plain);
  }

  /** Zero for exactly the partitions that have no rows. */
  long[] bytes() {
    return bytes;
  }

  private static int compressedSize(byte[] plain) {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream stream =
        SparkEnv.get()
            .serializerManager()
            .wrapForCompression(new ShuffleBlockId(0, 0, 0), compressed)) {
      stream.write(plain);
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
    return compressed.size();
  }
}
