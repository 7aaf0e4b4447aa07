package org.apache.spark.sql.execution.exchange;

import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnaryExecNode;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Stands in for Spark's class while javac runs, and is never packaged. Spark's own lacks the
 * generic signature of {@code withNewChildrenInternal}, so javac refuses to extend it.
 */
public abstract class Exchange extends SparkPlan implements UnaryExecNode {
  public Seq<Attribute> output() {
    return null;
  }

  public final Seq<SparkPlan> children() {
    return null;
  }

  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return null;
  }
}
