package dev.halley.exec.scan;

import dev.halley.engine.Room;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Guesses, before any footer is read, what a scan will hold: one page of each column. */
public final class PageEstimate {
  /** Writers end a page at 20,000 rows. This is that many longs. */
  private static final long PAGE_BYTES = 160_000;

  /** How much larger than its files a table is taken to be once decompressed. */
  private static final int INFLATION = 4;

  /** Up to here a scan is small beside what its task must have anyway. */
  private static final int FEW_COLUMNS = 100;

  private PageEstimate() {}

  /** Whether the pages alone would take all that a task can expect. */
  public static boolean exceedsShare(StructType columns, long tableBytes) {
    long leaves = leaves(columns);
    if (leaves <= FEW_COLUMNS) {
      return false;
    }
    long share = Room.current().coreShare();
    return leaves * PAGE_BYTES > share && tableBytes > share / INFLATION;
  }

  private static long leaves(DataType type) {
    List<DataType> members = Types.members(type);
    return members.isEmpty() ? 1 : members.stream().mapToLong(PageEstimate::leaves).sum();
  }
}
