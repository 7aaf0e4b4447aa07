package org.apache.spark.sql.execution;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Stands in for Spark's class while javac runs, and is never packaged. Spark's own lacks the
 * generic signature of {@code withNewChildrenInternal}, so javac refuses to extend it.
 */
public class CollectMetricsExec extends SparkPlan implements UnaryExecNode {
  public CollectMetricsExec(String name, Seq<NamedExpression> metricExpressions, SparkPlan child) {}

  public String name() {
    return null;
  }

  public Seq<NamedExpression> metricExpressions() {
    return null;
  }

  public SparkPlan child() {
    return null;
  }

  public long accumulatorId() {
    return 0;
  }

  public Seq<Attribute> output() {
    return null;
  }

  public RDD<InternalRow> doExecute() {
    return null;
  }

  public final Seq<SparkPlan> children() {
    return null;
  }

  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return null;
  }

  public CollectMetricsExec withNewChildInternal(SparkPlan newChild) {
    return null;
  }

  public int productArity() {
    return 0;
  }

  public Object productElement(int index) {
    return null;
  }

  public boolean canEqual(Object other) {
    return false;
  }

  public boolean equals(Object other) {
    return false;
  }
}
