package dev.halley.tests;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.tpc.Tpc;
import dev.halley.testkit.tpc.TpcData;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.classic.SparkSession;

/** What {@link ClusterTest} submits: TPC-H, with an executor killed in the middle of a shuffle. */
public final class ClusterJob {
  private static final String INTERRUPTED = "q9";

  private ClusterJob() {}

  /** A function from a user's jar, for the Python job. */
  public static final class Twice implements UDF1<Long, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public Long call(Long value) {
      return 2 * value;
    }
  }

  /** Strikes the first attempt of the task that reaches row 30,000. */
  public static final class Strike implements UDF2<Long, String, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public Long call(Long id, String fault) throws InterruptedException {
      TaskContext task = TaskContext.get();
      if (id == 30_000 && task.attemptNumber() == 0) {
        if (fault.equals("halt")) {
          Runtime.getRuntime().halt(1);
        }
        while (!task.isInterrupted()) {
          Thread.sleep(50);
        }
      }
      return id;
    }
  }

  /** Takes TPC-H's scale. */
  public static void main(String[] args) throws TimeoutException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Killer killer = new Killer(anExecutor(spark));
    spark.sparkContext().addSparkListener(killer);
    int agreed = 0;
    try (Differential sql = Differential.open(spark)) {
      TpcData data = Tpc.H.data(Double.parseDouble(args[0]));
      data.generate(sql.spark(), TpcData.Progress.SILENT).register(sql.spark());
      sql.set("spark.sql.autoBroadcastJoinThreshold", "64k");
      for (String query : Tpc.H.queries()) {
        Supplier<Outcome> onHalley = sql.expect(session -> session.sql(Tpc.H.sql(query)), 0);
        spark.sparkContext().listenerBus().waitUntilEmpty();
        killer.armed.set(query.equals(INTERRUPTED));
        onHalley.get().assertAgrees().assertSucceeded().assertRoute(Route.NATIVE);
        agreed++;
      }
      // The broadcasts above are small enough to travel inside their stages.
      sql.check(
          "SELECT /*+ BROADCAST(orders) */ max(o_comment), count(*)"
              + " FROM lineitem JOIN orders ON l_orderkey = o_orderkey",
          Route.NATIVE);
    }
    System.out.println(agreed + " queries agree, and " + killer.lost + " executor was lost");
    spark.stop();
  }

  private record Executor(String id, long process) implements Serializable {}

  private static Executor anExecutor(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(List.of(0), 1)
        .map(unused -> new Executor(SparkEnv.get().executorId(), ProcessHandle.current().pid()))
        .first();
  }

  /** Once armed, kills its victim when that holds shuffle output which nobody has read yet. */
  private static final class Killer extends SparkListener {
    private final Executor victim;
    private final AtomicBoolean armed = new AtomicBoolean();
    private final AtomicInteger lost = new AtomicInteger();

    Killer(Executor victim) {
      this.victim = victim;
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      if (task.taskType().equals("ShuffleMapTask")
          && task.taskInfo().executorId().equals(victim.id())
          && armed.getAndSet(false)) {
        ProcessHandle.of(victim.process()).orElseThrow().destroyForcibly();
      }
    }

    @Override
    public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
      lost.incrementAndGet();
    }
  }
}
