package dev.halley.engine;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.halley.arrow.ArrowBatches;
import dev.halley.proto.SqlType;
import dev.halley.types.WireValues;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.c.ArrowArray;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.util.ArrowUtils;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Makes the engine's blocks of some columns. A block is its number of rows, and then each column.
 */
public final class Blocks {
  private static final int HEADER = Integer.BYTES;

  private final byte[] types;

  public Blocks(List<DataType> columns) {
    NativeLibrary.require();
    types =
        SqlType.newBuilder()
            .addAllMembers(columns.stream().map(WireValues::type).toList())
            .build()
            .toByteArray();
  }

  /** For each run of the batch's rows, up to the next of {@code ends}, a block of each column. */
  public List<byte[]> ofColumns(ColumnarBatch batch, int... ends) {
    try (ArrowArray slot = ArrowArray.allocateNew(ArrowUtils.rootAllocator())) {
      ArrowBatches.exportBatch(batch, slot.memoryAddress());
      return List.of(Native.encodeColumns(types, slot.memoryAddress(), ends));
    }
  }

  /** The blocks of the first {@code rows} rows, and of the others. */
  public List<byte[]> split(byte[] block, int rows) {
    return List.of(Native.splitBlock(types, block, rows));
  }

  public static int rowsOf(byte[] block) {
    return ByteBuffer.wrap(block).order(LITTLE_ENDIAN).getInt();
  }

  /** One block with the columns of all these, which have {@code rows} rows each. */
  public static byte[] sideBySide(int rows, List<byte[]> blocks) {
    long size = HEADER + blocks.stream().mapToLong(block -> block.length - HEADER).sum();
    ByteBuffer joined =
        ByteBuffer.allocate(Math.toIntExact(size)).order(LITTLE_ENDIAN).putInt(rows);
    blocks.forEach(block -> joined.put(block, HEADER, block.length - HEADER));
    return joined.array();
  }
}
