package dev.halley.engine;

import dev.halley.arrow.ArrowBatches;
import dev.halley.proto.Metric;
import dev.halley.proto.Task;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.c.ArrowArray;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.util.ArrowUtils;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of an engine plan. A batch is valid until the next call of {@link #hasNext}.
 *
 * <p>Methods are synchronized because a few of Spark's operators read their input on a thread of
 * their own, which may still be running when the task ends and closes this.
 */
public final class EngineTask implements Iterator<ColumnarBatch>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EngineTask.class);
  private static final AtomicBoolean HAS_ADVISED = new AtomicBoolean();

  private final EnginePlan plan;
  private final Host host;
  private final @Nullable TaskContext context;

  /** Where the engine puts each batch. */
  private final ArrowArray slot = ArrowArray.allocateNew(ArrowUtils.rootAllocator());

  private long handle;
  private boolean closed;
  private @Nullable ColumnarBatch batch;
  private boolean delivered = true;

  private EngineTask(EnginePlan plan, Host host, @Nullable TaskContext context) {
    this.plan = plan;
    this.host = host;
    this.context = context;
  }

  /** Starts a run that is closed when it ends, or when the Spark task does. */
  public static EngineTask start(
      EnginePlan plan, int partition, Map<Integer, TaskInput> inputs, TaskContext context) {
    NativeLibrary.require();
    plan.libraries().forEach(KernelLibraries::load);
    MemoryBudget memory = MemoryBudget.of(context, plan.memoryLimit());
    EngineTask task =
        new EngineTask(plan, new Host(inputs, plan.sites(), partition, memory, context), context);
    context.addTaskCompletionListener((TaskCompletionListener) ended -> task.close());
    String[] directories = SparkEnv.get().blockManager().diskBlockManager().localDirsString();
    task.open(
        sizesOf(memory.room())
            .setPartition(partition)
            .setHasCaseRules(DefaultLocale.hasCaseRules())
            .addAllSpillDirectories(List.of(directories))
            .build());
    return task;
  }

  /** Starts a run of a plan whose one leaf comes first, and which holds no rows back. */
  public static EngineTask onDriver(EnginePlan plan, TaskInput input) {
    NativeLibrary.require();
    Room room = new Room(Long.MAX_VALUE, 1);
    Host host = new Host(Map.of(0, input), plan.sites(), 0, new MemoryBudget(room, null), null);
    EngineTask task = new EngineTask(plan, host, null);
    task.open(sizesOf(room).build());
    return task;
  }

  private static Task.Builder sizesOf(Room room) {
    return Task.newBuilder()
        .setMemoryShare(room.coreShare())
        .setBatchBytes(room.batchBytes())
        .setValueBytes(room.valueBytes());
  }

  private synchronized void open(Task own) {
    // Protobuf merges messages that are written one after the other.
    byte[] tail = own.toByteArray();
    byte[] task = Arrays.copyOf(plan.task(), plan.task().length + tail.length);
    System.arraycopy(tail, 0, task, plan.task().length, tail.length);
    try {

      handle = Native.start(plan.plan(), task, host);
    } catch (KernelError e) {
      close();
      throw e.in(plan);
    } catch (Throwable e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized boolean hasNext() {
    if (delivered && !closed) {
      closeBatch();
      if (advance()) {
        batch = ArrowBatches.importBatch(slot.memoryAddress(), plan.output());
        delivered = false;
      } else {
        close();
      }
    }
    return !closed;
  }

  @Override
  public synchronized ColumnarBatch next() {
    if (!hasNext() || batch == null) {
      throw new NoSuchElementException();
    }
    delivered = true;
    return batch;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (host;
        slot) {
      closeBatch();
      if (handle != 0) {
        report(Native.finish(handle));
      }
    }
  }

  private boolean advance() {
    try {
      return Native.next(handle, slot.memoryAddress());
    } catch (KernelError e) {
      throw e.in(plan);
    }
  }

  private void closeBatch() {
    if (batch != null) {
      batch.close();
      batch = null;
    }
  }

  private void report(long[] counters) {
    int width = counters.length / plan.metrics().size();
    for (int operator = 0; operator < plan.metrics().size(); operator++) {
      int first = operator * width;
      Map<Metric, SQLMetric> metrics = plan.metrics().get(operator);
      metrics.forEach((metric, target) -> target.add(counters[first + metric.getNumber()]));
      MemoryPeaks.sawBatch(counters[first + Metric.LARGEST_BATCH_VALUE]);
      if (counters[first + Metric.SPILLED_BYTES_VALUE] > 0
          && plan.memoryLimit() == 0
          && !HAS_ADVISED.getAndSet(true)) {
        ExecutorMemory.advice(SparkEnv.get().conf()).ifPresent(LOG::warn);
      }
      if (context != null) {
        context.taskMetrics().incDiskBytesSpilled(counters[first + Metric.SPILLED_BYTES_VALUE]);
        if (metrics.containsKey(Metric.BYTES_READ)) {
          var input = context.taskMetrics().inputMetrics();
          input.incBytesRead(counters[first + Metric.BYTES_READ_VALUE]);
          input.incRecordsRead(counters[first + Metric.OUTPUT_ROWS_VALUE]);
        }
      }
    }
  }
}
