package dev.halley.exec.cache;

import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;

/** Its parent's values, unchanged. A subclass tells those who read it something about them. */
abstract class LabelledRdd<T> extends RDD<T> {
  private static final long serialVersionUID = 1;

  LabelledRdd(RDD<T> parent) {
    super(parent, parent.elementClassTag());
  }

  @Override
  public final Partition[] getPartitions() {
    return firstParent(elementClassTag()).partitions();
  }

  @Override
  public final Iterator<T> compute(Partition split, TaskContext context) {
    return firstParent(elementClassTag()).iterator(split, context);
  }
}
