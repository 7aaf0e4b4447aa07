package dev.halley.tests;

import java.io.File;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.apache.spark.FetchFailed;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Makes one fault strike the application's own executors, which run on the driver's machine. */
final class Saboteur extends SparkListener {
  enum Fault {
    DELETE_SHUFFLE_FILES,
    KILL_EXECUTOR,
    INTERRUPT_TASK,
    CANCEL;

    /** A cancellation follows each kill, so that it may meet an executor's first task. */
    static Fault forRound(int round) {
      return switch (round % 8) {
        case 1 -> KILL_EXECUTOR;
        case 2 -> CANCEL;
        case 5 -> INTERRUPT_TASK;
        default -> DELETE_SHUFFLE_FILES;
      };
    }
  }

  private record Executor(long process, List<String> folders) implements Serializable {}

  private final SparkContext context;
  private int started;
  private int failedFetches;
  private int moment;
  private Fault fault;
  private Executor victim;

  Saboteur(SparkContext context) {
    this.context = context;
    context.addSparkListener(this);
  }

  /** The tasks that have started since the last call. */
  int countTasks() throws TimeoutException {
    context.listenerBus().waitUntilEmpty();
    synchronized (this) {
      int count = started;
      started = 0;
      return count;
    }
  }

  /** The fault strikes when this many more tasks have started. */
  void arm(Fault next, int tasks, Random random) throws TimeoutException {
    List<Executor> executors = bothExecutors();
    countTasks();
    synchronized (this) {
      victim = executors.get(random.nextInt(executors.size()));
      fault = next;
      moment = tasks;
    }
    context.setInterruptOnCancel(true);
  }

  /** Returns whether the fault struck. */
  boolean disarm() throws TimeoutException {
    context.listenerBus().waitUntilEmpty();
    synchronized (this) {
      boolean struck = fault == null;
      fault = null;
      return struck;
    }
  }

  synchronized int failedFetches() {
    return failedFetches;
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart task) {
    if (++started != moment || fault == null) {
      return;
    }
    switch (fault) {
      case DELETE_SHUFFLE_FILES ->
          victim.folders().forEach(folder -> deleteShuffleFiles(new File(folder)));
      case KILL_EXECUTOR ->
          ProcessHandle.of(victim.process()).ifPresent(ProcessHandle::destroyForcibly);
      case INTERRUPT_TASK -> context.killTaskAttempt(task.taskInfo().taskId(), true, "a test");
      case CANCEL -> context.cancelAllJobs();
    }
    fault = null;
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
    failedFetches += task.reason() instanceof FetchFailed ? 1 : 0;
  }

  private static void deleteShuffleFiles(File file) {
    File[] files = file.listFiles();
    if (files != null) {
      Arrays.stream(files).forEach(Saboteur::deleteShuffleFiles);
    } else if (file.getName().matches("shuffle_.*\\.(data|index)")) {
      file.delete();
    }
  }

  /** Waits for the successor of one that was killed. */
  private List<Executor> bothExecutors() throws TimeoutException {
    for (int attempt = 0; attempt < 1000; attempt++) {
      List<Executor> executors =
          JavaSparkContext.fromSparkContext(context)
              .parallelize(Collections.nCopies(2, attempt), 2)
              .map(Saboteur::describe)
              .collect();
      if (!executors.get(0).equals(executors.get(1))) {
        return executors.stream().sorted(Comparator.comparing(Executor::process)).toList();
      }
    }
    throw new TimeoutException("the cluster has only one executor");
  }

  private static Executor describe(int attempt) throws InterruptedException {
    Thread.sleep(attempt == 0 ? 0 : 100);
    return new Executor(
        ProcessHandle.current().pid(),
        List.of(SparkEnv.get().blockManager().diskBlockManager().localDirsString()));
  }
}
