package dev.halley.exec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.rdd.RDD;

/**
 * A broadcast's blocks stay compressed from the task that makes them to the one that reads them.
 * Spark compresses the rows that it collects, and {@code spark.driver.maxResultSize} counts on
 * that.
 */
final class BroadcastBlocks {
  private BroadcastBlocks() {}

  static byte[][] collect(RDD<Block> blocks) {
    RDD<byte[]> compressed = Scala.mapPartitions(blocks, byte[].class, BroadcastBlocks::compress);
    // Finding the partitions may wait for a subquery, which is no part of the job.
    int unused = compressed.getNumPartitions();
    Runnable end = RunningStages.startJob(blocks.context());
    try {
      return Scala.collectBytes(compressed);
    } finally {
      end.run();
    }
  }

  @SuppressWarnings("unchecked") // Both hold the blocks.
  static <T> Broadcast<T> broadcast(SparkContext context, byte[][] blocks) {
    return (Broadcast<T>)
        (Arrays.stream(blocks).mapToLong(block -> block.length).sum() <= InlineBroadcast.MAX_BYTES
            ? new InlineBroadcast(blocks)
            : context.<Object>broadcast(blocks, Scala.tag(Object.class)));
  }

  private static Iterator<byte[]> compress(Iterator<Block> blocks) {
    CompressionCodec codec = codec();
    return Scala.mapEach(
        blocks,
        block -> {
          ByteArrayOutputStream compressed = new ByteArrayOutputStream();
          try (var out = new DataOutputStream(codec.compressedOutputStream(compressed))) {
            out.writeInt(block.bytes().length);
            out.write(block.bytes());
          } catch (IOException e) {
            throw Scala.rethrow(e);
          }
          return compressed.toByteArray();
        });
  }

  /** Lazy, because most tasks find the join table cached and read no block. */
  static Iterator<byte[]> decompress(byte[][] blocks) {
    return Scala.mapEach(
        Arrays.asList(blocks).iterator(),
        compressed -> {
          try (var in =
              new DataInputStream(
                  codec().compressedInputStream(new ByteArrayInputStream(compressed)))) {
            byte[] block = new byte[in.readInt()];
            in.readFully(block);
            return block;
          } catch (IOException e) {
            throw Scala.rethrow(e);
          }
        });
  }

  private static CompressionCodec codec() {
    return CompressionCodec$.MODULE$.createCodec(SparkEnv.get().conf());
  }
}
