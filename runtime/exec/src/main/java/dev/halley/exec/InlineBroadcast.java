package dev.halley.exec;

import org.apache.spark.broadcast.Broadcast;

/**
 * Blocks that travel inside the stage that reads them. Spark broadcasts each stage anyway, and a
 * broadcast of their own would cost a few small blocks more than their bytes do.
 */
final class InlineBroadcast extends Broadcast<Object> {
  /** Kept small, because every task deserializes its stage and so copies the blocks. */
  static final int MAX_BYTES = 64 << 10;

  private static final long serialVersionUID = 1;
  private static final long NOT_IN_THE_BLOCK_MANAGER = -1;

  private final byte[][] blocks;

  InlineBroadcast(byte[][] blocks) {
    super(NOT_IN_THE_BLOCK_MANAGER, Scala.tag(Object.class));
    this.blocks = blocks;
  }

  @Override
  public Object getValue() {
    return blocks;
  }

  @Override
  public void doUnpersist(boolean blocking) {}

  @Override
  public void doDestroy(boolean blocking) {}
}
