package dev.halley.engine;

import dev.halley.arrow.ArrowBatches;
import dev.halley.arrow.DispatchSite;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Answers the engine's upcalls, which all come on the thread that called the engine. */
final class Host implements AutoCloseable {
  private final Map<Integer, TaskInput> inputs;
  private final Map<Long, Serializable> sites;
  private final Map<Long, DispatchSite.Evaluator> evaluators = new HashMap<>();
  private final int partition;
  private final MemoryBudget memory;
  private final @Nullable TaskContext context;
  private long reserved;

  Host(
      Map<Integer, TaskInput> inputs,
      Map<Long, Serializable> sites,
      int partition,
      MemoryBudget memory,
      @Nullable TaskContext context) {
    this.inputs = inputs;
    this.sites = sites;
    this.partition = partition;
    this.memory = memory;
    this.context = context;
  }

  boolean nextBatch(int input, long arrayAddress) throws IOException {
    ColumnarBatch batch = input(input).nextBatch();
    if (batch != null) {
      ArrowBatches.exportBatch(batch, arrayAddress);
    }
    return batch != null;
  }

  byte @Nullable [] nextBlock(int input) throws IOException {
    return input(input).nextBlock();
  }

  void read(int input, long[] positions, ByteBuffer[] buffers) throws IOException {
    input(input).read(positions, buffers);
  }

  byte[] ask(int input, byte[] request) throws IOException {
    return input(input).ask(request);
  }

  void dispatch(long site, long inputAddress, long outputAddress) {
    evaluators
        .computeIfAbsent(
            site,
            id ->
                ((DispatchSite) Objects.requireNonNull(sites.get(id)))
                    .open(partition, memory.room().batchBytes(), memory.room().valueBytes()))
        .evaluate(inputAddress, outputAddress);
  }

  long share() {
    return memory.share();
  }

  boolean reserve(long bytes, boolean inUse) {
    boolean granted = memory.reserve(bytes, inUse);
    reserved += granted ? bytes : 0;
    return granted;
  }

  void release(long bytes) {
    reserved -= bytes;
    memory.release(bytes);
  }

  void checkCancelled() {
    if (context != null) {
      context.killTaskIfInterrupted();
    }
  }

  @Override
  public void close() {
    release(reserved);
    inputs.values().forEach(TaskInput::close);
  }

  private TaskInput input(int input) {
    return Objects.requireNonNull(inputs.get(input), "the plan names an input that does not exist");
  }
}
