package dev.halley.exec;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Copies batches into Spark's own rows. With nested values, Spark's transition hands generated code
 * views of the columns instead, in which some of Spark's functions take a null for a zero. Outside
 * generated code, it writes a projection's source in every task, even one with no rows.
 */
public class HalleyArrowToRowExec extends HalleyTransition implements ColumnarToRowTransition {
  private static final long serialVersionUID = 1;

  public HalleyArrowToRowExec(SparkPlan child) {
    super(child);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return rowsOf(EngineMetrics.countingRows(child().executeColumnar(), this), output());
  }

  /** The batches' rows, as {@code UnsafeRow}s. */
  public static RDD<InternalRow> rowsOf(RDD<ColumnarBatch> batches, Seq<Attribute> output) {
    // Each task deserializes these, which takes far longer for attributes.
    List<Attribute> columns = Scala.list(output);
    TypeList types = new TypeList(columns.stream().map(Attribute::dataType).toList());
    BitSet nullable = new BitSet();
    for (int i = 0; i < types.size(); i++) {
      nullable.set(i, columns.get(i).nullable());
    }
    return Scala.mapPartitions(batches, InternalRow.class, each -> new Rows(each, types, nullable));
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new HalleyArrowToRowExec(newChild);
  }

  private static final class Rows implements Iterator<InternalRow> {
    /** Interpreting this many rows costs about as much as generating code, whatever their width. */
    private static final int INTERPRETED_ROWS = 1000;

    private final Iterator<ColumnarBatch> batches;
    private final TypeList types;
    private final BitSet nullable;
    private Iterator<InternalRow> rows = Collections.emptyIterator();
    private @Nullable UnsafeProjection projection;
    private long total;

    Rows(Iterator<ColumnarBatch> batches, TypeList types, BitSet nullable) {
      this.batches = batches;
      this.types = types;
      this.nullable = nullable;
    }

    @Override
    public boolean hasNext() {
      while (!rows.hasNext() && batches.hasNext()) {
        ColumnarBatch batch = batches.next();
        rows = batch.rowIterator();
        if (total <= INTERPRETED_ROWS && total + batch.numRows() > INTERPRETED_ROWS) {
          projection = UnsafeProjection.create(bound());
        } else if (projection == null) {
          projection = InterpretedUnsafeProjection.createProjection(bound());
        }
        total += batch.numRows();
      }
      return rows.hasNext();
    }

    @Override
    public InternalRow next() {
      if (!hasNext() || projection == null) {
        throw new NoSuchElementException();
      }
      return projection.apply(rows.next());
    }

    private Seq<Expression> bound() {
      List<Expression> references = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        references.add(new BoundReference(i, types.get(i), nullable.get(i)));
      }
      return Scala.seq(references);
    }
  }
}
