package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Leaves out the rows of Spark's reader that the engine has given already, or an overlay drops. */
final class RowTests {
  private static final StructField POSITION =
      DataTypes.createStructField(
          ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME(), DataTypes.LongType, true);

  private final List<Predicate<InternalRow>> tests = new ArrayList<>();
  private StructType columns;

  RowTests(StructType wanted, long firstRow, Overlay overlay) {
    columns = wanted;
    // Spark skips rows by statistics too, so only its row index can say where it is.
    if (firstRow > 0 || overlay.positions.length > 0) {
      int index = read(POSITION);
      tests.add(
          row ->
              row.getLong(index) >= firstRow
                  && Arrays.binarySearch(overlay.positions, row.getLong(index)) < 0);
    }
    for (Overlay.DroppedValues dropped : overlay.values) {
      UnsafeProjection encode = UnsafeProjection.create(dropped.columns());
      Set<UnsafeRow> values = new HashSet<>();
      dropped.rows().forEach(row -> values.add(encode.apply(row).copy()));
      List<Expression> key = new ArrayList<>();
      for (StructField field : dropped.columns().fields()) {
        key.add(new BoundReference(read(field), field.dataType(), true));
      }
      UnsafeProjection keyOf = UnsafeProjection.create(Scala.seq(key));
      tests.add(row -> !values.contains(keyOf.apply(row)));
    }
  }

  /** The wanted columns, followed by those that only the tests need. */
  StructType columns() {
    return columns;
  }

  boolean pass(InternalRow row) {
    for (Predicate<InternalRow> test : tests) {
      if (!test.test(row)) {
        return false;
      }
    }
    return true;
  }

  private int read(StructField field) {
    if (columns.getFieldIndex(field.name()).isEmpty()) {
      columns = columns.add(field);
    }
    return columns.fieldIndex(field.name());
  }
}
