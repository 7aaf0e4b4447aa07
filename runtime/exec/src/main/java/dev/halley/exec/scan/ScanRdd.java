package dev.halley.exec.scan;

import dev.halley.engine.TaskInput;
import dev.halley.exec.Scala;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.datasources.FilePartition;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** One input for each of the partitions of Spark's scan. */
final class ScanRdd extends RDD<TaskInput> {
  private static final long serialVersionUID = 1;

  private final ScanInput.Setup setup;

  ScanRdd(ScanInput.Setup setup) {
    super(setup.files().context(), Scala.seq(List.<Dependency<?>>of()), Scala.tag(TaskInput.class));
    this.setup = setup;
  }

  @Override
  public Partition[] getPartitions() {
    return setup.files().getPartitions();
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return setup.files().getPreferredLocations(partition);
  }

  @Override
  public Iterator<TaskInput> compute(Partition partition, TaskContext context) {
    return Iterator.single(new ScanInput(setup, (FilePartition) partition, context));
  }
}
