package dev.halley.exec.write;

import dev.halley.exec.HalleyNode;
import dev.halley.serde.Operator;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Runs a table format's own command, in a way that has the engine encode its data files. */
public final class HalleyCommandExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  /** How a format's writer is exchanged: in a copy of the command, or while it runs. */
  public interface Hook extends Serializable {
    default SparkPlan adapt(SparkPlan command) {
      return command;
    }

    /** Runs the command. A reason to keep the format's writer after all goes on {@code node}. */
    default void around(SparkPlan node, Runnable command) {
      command.run();
    }
  }

  private final Hook hook;
  private transient @Nullable SparkPlan adapted;

  public HalleyCommandExec(SparkPlan command, @Nullable Operator operator, Hook hook) {
    super(command, operator);
    this.hook = hook;
  }

  @Override
  protected HalleyNode rewrap(SparkPlan command, @Nullable Operator operator) {
    return new HalleyCommandExec(command, operator, hook);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    return CollectionConverters.asJava(adapted().metrics());
  }

  @Override
  public boolean supportsColumnar() {
    return false;
  }

  @Override
  @SuppressWarnings({"rawtypes", "unchecked"}) // Scala narrows its type in a way that Java cannot.
  public Seq innerChildren() {
    return sparkNode().innerChildren();
  }

  @Override
  public InternalRow[] executeCollect() {
    return finished().executeCollect();
  }

  @Override
  public Iterator<InternalRow> executeToIterator() {
    return finished().executeToIterator();
  }

  @Override
  public InternalRow[] executeTake(int limit) {
    return finished().executeTake(limit);
  }

  @Override
  public InternalRow[] executeTail(int limit) {
    return finished().executeTail(limit);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return finished().execute();
  }

  /** A command runs once, and keeps its result. */
  private SparkPlan finished() {
    SparkPlan command = adapted();
    hook.around(this, command::executeCollect);
    return command;
  }

  private synchronized SparkPlan adapted() {
    if (adapted == null) {
      adapted = hook.adapt(sparkNode());
    }
    return adapted;
  }
}
