package dev.halley.exec.scan;

import java.net.URI;
import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A byte range of one file. Of Parquet, it holds the row groups whose middle lies in it. It is made
 * inside the task that reads it.
 *
 * @param constants the values of the scan's last columns, which the file does not hold
 */
public record Split(
    URI file,
    long start,
    long length,
    Storage storage,
    InternalRow constants,
    Overlay overlay,
    ParquetReading reading,
    Fallback fallback) {

  /** Reads what the engine cannot, and so decides whether that is an error. */
  public interface Fallback {
    /**
     * The rest of the split's rows, with all of the scan's columns and with the overlay applied.
     *
     * @param firstRow the position in the whole file before which no row may be given
     * @param firstByte where the split may start instead, to save reading
     * @param context the task's, until the split ends
     */
    Iterator<InternalRow> read(long firstRow, long firstByte, TaskContext context);
  }
}
