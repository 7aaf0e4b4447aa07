package dev.halley.exec;

import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.CartesianPartition;
import org.apache.spark.rdd.CartesianRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** One side of a Cartesian product, with a partition for each pair of the sides' partitions. */
final class ProductSideRdd extends RDD<ColumnarBatch> {
  private static final long serialVersionUID = 1;
  private static final ClassTag<ColumnarBatch> BATCH = Scala.tag(ColumnarBatch.class);

  /** It numbers the pairs and states their dependencies, and is never computed. */
  private final CartesianRDD<ColumnarBatch, ColumnarBatch> pairs;

  private final boolean isLeft;

  private ProductSideRdd(CartesianRDD<ColumnarBatch, ColumnarBatch> pairs, boolean isLeft) {
    super(pairs, BATCH);
    this.pairs = pairs;
    this.isLeft = isLeft;
  }

  /** The left side, and then the right. */
  static List<RDD<ColumnarBatch>> both(RDD<ColumnarBatch> left, RDD<ColumnarBatch> right) {
    var pairs = new CartesianRDD<>(left.context(), left, right, BATCH, BATCH);
    return List.of(new ProductSideRdd(pairs, true), new ProductSideRdd(pairs, false));
  }

  @Override
  public Partition[] getPartitions() {
    return pairs.partitions();
  }

  @Override
  public Iterator<ColumnarBatch> compute(Partition split, TaskContext context) {
    CartesianPartition pair = (CartesianPartition) split;
    return isLeft
        ? pairs.rdd1().iterator(pair.s1(), context)
        : pairs.rdd2().iterator(pair.s2(), context);
  }
}
