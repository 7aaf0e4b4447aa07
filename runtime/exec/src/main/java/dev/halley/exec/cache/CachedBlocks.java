package dev.halley.exec.cache;

import dev.halley.engine.Blocks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The buffers of a cached batch: for each run of its rows, one for each column. A buffer is the
 * number of rows, the length of the column's block, and that block, in LZ4 if that is shorter.
 *
 * <p>The batch has Spark's own class, which every storage level and Kryo know.
 */
final class CachedBlocks {
  private static final int HEADER = 2 * Integer.BYTES;
  private static final LZ4Factory LZ4 = LZ4Factory.fastestInstance();

  private CachedBlocks() {}

  static byte[] pack(byte[] block, boolean compresses) {
    LZ4Compressor compressor = LZ4.fastCompressor();
    byte[] shorter = compresses ? compressor.compress(block) : block;
    byte[] body = shorter.length < block.length ? shorter : block;
    return ByteBuffer.allocate(HEADER + body.length)
        .putInt(Blocks.rowsOf(block))
        .putInt(block.length)
        .put(body)
        .array();
  }

  /** A block of some of the {@code width} columns, for each run of rows. */
  static Iterator<byte[]> read(CachedBatch batch, int width, int[] columns) {
    byte[][] buffers = ((DefaultCachedBatch) batch).buffers();
    return CollectionConverters.asScala(IntStream.range(0, buffers.length / width).iterator())
        .map(
            run -> {
              List<byte[]> blocks =
                  Arrays.stream(columns)
                      .mapToObj(column -> unpack(buffers[run * width + column]))
                      .toList();
              return Blocks.sideBySide(ByteBuffer.wrap(buffers[run * width]).getInt(), blocks);
            });
  }

  private static byte[] unpack(byte[] buffer) {
    int length = ByteBuffer.wrap(buffer).getInt(Integer.BYTES);
    if (length == buffer.length - HEADER) {
      return Arrays.copyOfRange(buffer, HEADER, buffer.length);
    }
    byte[] block = new byte[length];
    LZ4.safeDecompressor().decompress(buffer, HEADER, buffer.length - HEADER, block, 0);
    return block;
  }
}
