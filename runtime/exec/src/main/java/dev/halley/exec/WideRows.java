package dev.halley.exec;

import dev.halley.engine.Room;
import dev.halley.types.Types;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Guesses, while planning, when rows have too many columns for a task's share of native memory. */
public final class WideRows {
  /** The reason for {@link #crowdPages}. */
  public static final String PAGES =
      "a page of each of its many columns would exceed a task's share of spark.halley.memory.limit";

  public static final String ADVICE = "raise that limit, or use fewer columns";

  /** Up to here, what the engine spends on each column is small beside the rows. */
  private static final int FEW_COLUMNS = 100;

  /** Where writers end a page. */
  private static final long PAGE_ROWS = 20_000;

  /** How much larger than its files a table is taken to be once decompressed. */
  private static final int INFLATION = 4;

  /** A shuffle has about a third of the share for waiting rows, so this makes blocks of five. */
  private static final long ROWS_PER_PARTITION = 16;

  private WideRows() {}

  /** Whether one page of each column would take the whole share. */
  public static boolean crowdPages(StructType columns, long tableBytes) {
    return exceed(
        columns,
        Math.min((double) columns.defaultSize() * PAGE_ROWS, (double) tableBytes * INFLATION));
  }

  /** Whether blocks would have so few rows that their columns cost more than Spark's rows. */
  public static boolean crowdShuffle(StructType columns, int partitions) {
    return exceed(columns, (double) columns.defaultSize() * partitions * ROWS_PER_PARTITION);
  }

  private static boolean exceed(StructType columns, double bytes) {
    return leaves(columns) > FEW_COLUMNS && bytes > Room.current().coreShare();
  }

  private static int leaves(DataType type) {
    List<DataType> members = Types.members(type);
    return members.isEmpty() ? 1 : members.stream().mapToInt(WideRows::leaves).sum();
  }
}
