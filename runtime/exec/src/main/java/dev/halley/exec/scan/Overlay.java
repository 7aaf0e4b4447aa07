package dev.halley.exec.scan;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How a table sees one of its files: under which names, and without which rows. */
public final class Overlay {
  /** The file as it is. */
  public static final Overlay NONE = new Overlay(null, Map.of(), new long[0], List.of());

  record DroppedValues(StructType columns, List<InternalRow> rows) {}

  final @Nullable StructType columns;
  final Map<Integer, @Nullable Object> constants;
  final long[] positions;
  final List<DroppedValues> values;

  private Overlay(
      @Nullable StructType columns,
      Map<Integer, @Nullable Object> constants,
      long[] positions,
      List<DroppedValues> values) {
    this.columns = columns;
    this.constants = constants;
    this.positions = positions;
    this.values = values;
  }

  /** Finds the scan's columns, in their order and with their types, by these names or field ids. */
  public Overlay storedAs(StructType stored) {
    return storedAs(stored, Map.of());
  }

  /** The same, but the columns at these positions have one value, whatever the file holds. */
  public Overlay storedAs(StructType stored, Map<Integer, @Nullable Object> fixed) {
    return new Overlay(stored, new HashMap<>(fixed), positions, values);
  }

  /** Drops the rows at these positions, which count over the whole file. */
  public Overlay withoutPositions(long... dropped) {
    long[] all =
        LongStream.concat(Arrays.stream(positions), Arrays.stream(dropped)).sorted().toArray();
    return new Overlay(columns, constants, all, values);
  }

  /**
   * Drops each row that has the same bits as one of {@code rows} in the {@code stored} columns,
   * which the scan need not give. A null equals a null.
   */
  public Overlay withoutValues(StructType stored, List<InternalRow> rows) {
    return new Overlay(
        columns,
        constants,
        positions,
        Stream.concat(values.stream(), Stream.of(new DroppedValues(stored, List.copyOf(rows))))
            .toList());
  }
}
