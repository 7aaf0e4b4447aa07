package dev.halley.arrow;

import java.util.Iterator;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Arrow's batches, made from what one of Spark's operators gives. */
public interface ToArrow extends Iterator<ColumnarBatch>, AutoCloseable {
  /** The time spent converting so far, without the time that Spark took to give its input. */
  long nanoseconds();

  @Override
  void close();
}
