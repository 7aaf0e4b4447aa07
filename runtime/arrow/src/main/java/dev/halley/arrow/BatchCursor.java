package dev.halley.arrow;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/**
 * The row that a dispatched expression reads, which moves through a batch.
 *
 * <p>Strings and containers are copied to the heap, once for each row that reads them. An
 * expression may keep an argument for later rows, and Spark's columnar containers do not serve
 * interpreted code: {@code ColumnarArray.get} ignores nulls, and {@code ColumnarRow} lacks types.
 *
 * <p>Its base supplies the getters for types without an Arrow layout, which vary with Spark's
 * version, and which fail.
 */
public final class BatchCursor extends JoinedRow {
  private static final long serialVersionUID = 1;
  private static final int ROWS_PER_LOOK = 32;

  /** How long a limit may have to wait for rows that it does not need. */
  private static final long PATIENCE_NANOS = 200_000_000;

  private final transient ArrowVector[] columns;
  private final transient @Nullable Object[] copies;
  private final int[] copiedRows;
  private final int rowCount;
  private final transient BooleanSupplier areFull;
  private final transient @Nullable TaskContext task = TaskContext.get();
  private final long start = System.nanoTime();
  private int row = -1;

  /** It ends early, after at least one row, once the results {@code areFull} or have taken long. */
  BatchCursor(ArrowBatch batch, BooleanSupplier areFull) {
    this.areFull = areFull;
    columns = batch.vectors();
    rowCount = batch.numRows();
    copies = new Object[columns.length];
    copiedRows = new int[columns.length];
    Arrays.fill(copiedRows, -1);
  }

  /** Moves to the next row, if there is one. */
  public boolean advance() {
    if (task != null) {
      task.killTaskIfInterrupted();
    }
    return ++row < rowCount && (row == 0 || !(areFull.getAsBoolean() || isLate()));
  }

  /** How many rows it has passed, once it has ended. */
  int passed() {
    return row;
  }

  /** The clock costs as much as a cheap expression, so few rows look at it. */
  private boolean isLate() {
    return (row < ROWS_PER_LOOK || row % ROWS_PER_LOOK == 0)
        && System.nanoTime() - start > PATIENCE_NANOS;
  }

  /** Makes {@link #advance} come to the current row again. */
  void stepBack() {
    row--;
  }

  @Override
  public int numFields() {
    return columns.length;
  }

  @Override
  public boolean isNullAt(int ordinal) {
    return columns[ordinal].isNullAt(row);
  }

  @Override
  public boolean getBoolean(int ordinal) {
    return columns[ordinal].getBoolean(row);
  }

  @Override
  public byte getByte(int ordinal) {
    return columns[ordinal].getByte(row);
  }

  @Override
  public short getShort(int ordinal) {
    return columns[ordinal].getShort(row);
  }

  @Override
  public int getInt(int ordinal) {
    return columns[ordinal].getInt(row);
  }

  @Override
  public long getLong(int ordinal) {
    return columns[ordinal].getLong(row);
  }

  @Override
  public float getFloat(int ordinal) {
    return columns[ordinal].getFloat(row);
  }

  @Override
  public double getDouble(int ordinal) {
    return columns[ordinal].getDouble(row);
  }

  @Override
  public @Nullable Decimal getDecimal(int ordinal, int precision, int scale) {
    return columns[ordinal].getDecimal(row, precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int ordinal) {
    return (UTF8String) copyOf(ordinal);
  }

  @Override
  public byte @Nullable [] getBinary(int ordinal) {
    return (byte[]) copyOf(ordinal);
  }

  @Override
  public @Nullable CalendarInterval getInterval(int ordinal) {
    return (CalendarInterval) copyOf(ordinal);
  }

  @Override
  public @Nullable VariantVal getVariant(int ordinal) {
    return (VariantVal) copyOf(ordinal);
  }

  @Override
  public @Nullable InternalRow getStruct(int ordinal, int numFields) {
    return (InternalRow) copyOf(ordinal);
  }

  @Override
  public @Nullable ArrayData getArray(int ordinal) {
    return (ArrayData) copyOf(ordinal);
  }

  @Override
  public @Nullable MapData getMap(int ordinal) {
    return (MapData) copyOf(ordinal);
  }

  @Override
  public @Nullable Object get(int ordinal, DataType type) {
    return columns[ordinal].valueOrNull(row);
  }

  @Override
  public InternalRow copy() {
    return new GenericInternalRow(
        Arrays.stream(columns).map(column -> column.valueOrNull(row)).toArray());
  }

  @Override
  public void setNullAt(int ordinal) {
    update(ordinal, null);
  }

  @Override
  public void update(int ordinal, @Nullable Object value) {
    throw new UnsupportedOperationException("A batch cannot be changed");
  }

  private @Nullable Object copyOf(int ordinal) {
    if (copiedRows[ordinal] != row) {
      copies[ordinal] = columns[ordinal].valueOrNull(row);
      copiedRows[ordinal] = row;
    }
    return copies[ordinal];
  }
}
