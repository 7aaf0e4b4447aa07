package dev.halley.arrow;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.Option;

class ArrowBatchesTest {
  private static final StructType SCHEMA =
      StructType.fromDDL(
          "z void, f boolean, b byte, h short, i int, l long, r float, d double, n decimal(18,2),"
              + " w decimal(38,2), s string, y binary, c interval, a array<string>,"
              + " m map<int, array<decimal(38,2)>>, t struct<x: int, y: struct<z: string>>");
  private static final List<DataType> TYPES =
      Arrays.stream(SCHEMA.fields()).map(StructField::dataType).toList();

  @AfterEach
  void nothingLeaks() {
    assertThat(Arena.ALLOCATOR.getAllocatedMemory()).isEqualTo(0);
  }

  @Test
  void everyLayoutSurvivesCrossingTwice() {
    List<InternalRow> generic = IntStream.range(0, 700).mapToObj(i -> sample(i)).toList();
    UnsafeProjection toUnsafe = UnsafeProjection.create(SCHEMA);
    List<InternalRow> unsafe =
        generic.stream().<InternalRow>map(row -> toUnsafe.apply(row).copy()).toList();

    for (List<InternalRow> source : List.of(generic, unsafe)) {
      List<InternalRow> inPlace = new ArrayList<>();
      List<InternalRow> copied = new ArrayList<>();
      try (RowsToArrow batches = new RowsToArrow(source.iterator(), TYPES, 300, 1 << 30)) {
        while (batches.hasNext()) {
          try (ColumnarBatch batch = cross(cross(batches.next()))) {
            batch.rowIterator().forEachRemaining(row -> inPlace.add(toUnsafe.apply(row).copy()));
            BatchCursor cursor = new BatchCursor((ArrowBatch) batch, () -> false);
            while (cursor.advance()) {
              copied.add(toUnsafe.apply(cursor).copy());
            }
          }
        }
      }
      assertThat(printed(inPlace)).isEqualTo(printed(generic));
      assertThat(printed(copied)).isEqualTo(printed(generic));
    }
  }

  @Test
  void rowsBeforeAFailureComeFirst() {
    Iterator<InternalRow> rows = Stream.of(3, 2, 1, 0).map(n -> row(2 / n)).iterator();
    try (RowsToArrow batches =
        new RowsToArrow(rows, List.of(DataTypes.IntegerType), 100, 1 << 30)) {
      assertThat(batches.next().numRows()).isEqualTo(1);
      assertThat(batches.next().numRows()).isEqualTo(2);
      assertThrows(ArithmeticException.class, batches::hasNext);
    }
  }

  @Test
  void aBatchOfLargeValuesEndsEarly() {
    InternalRow large = row((Object) new byte[1 << 20]);
    Iterator<InternalRow> rows = Collections.nCopies(4, large).iterator();
    try (RowsToArrow batches = new RowsToArrow(rows, List.of(DataTypes.BinaryType), 100, 4 << 20)) {
      assertThat(batches.next().numRows()).isEqualTo(1);
      assertThat(batches.next().numRows()).isEqualTo(2);
      assertThat(batches.next().numRows()).isEqualTo(1);
      assertThat(batches.hasNext()).isFalse();
    }
  }

  /** Exports the batch, closes it, and only then imports the array. */
  private static ColumnarBatch cross(ColumnarBatch batch) {
    try (CArray array = new CArray()) {
      ArrowBatches.exportBatch(batch, array.address);
      batch.close();
      return ArrowBatches.importBatch(array.address, TYPES);
    }
  }

  /** Equal unsafe rows may differ in their padding, so rows are compared as text. */
  private static List<Object> printed(List<InternalRow> rows) {
    Cast print =
        new Cast(new BoundReference(0, SCHEMA, false), DataTypes.StringType, Option.apply("UTC"));
    return rows.stream().map(row -> print.eval(row(row))).toList();
  }

  private static InternalRow sample(int i) {
    UTF8String text = UTF8String.fromBytes(new byte[] {'a', (byte) 0xff, (byte) i}).repeat(i % 19);
    Decimal wide = Decimal.apply(BigDecimal.valueOf(i % 2 == 0 ? 7 : -7).pow(i % 41), 38, 2);
    Object[] values = {
      null,
      i % 3 == 0,
      (byte) i,
      (short) -i,
      i,
      Long.MIN_VALUE + i,
      i / 3f,
      -i / 7d,
      Decimal.createUnsafe(-999_999_999_999_999_999L + i, 18, 2),
      wide,
      text,
      text.getBytes(),
      new CalendarInterval(i, -i, 1L << (i % 60)),
      i % 5 == 0 ? array() : array(text, null),
      new ArrayBasedMapData(array(1, i + 2), array(null, array(wide, null))),
      row(i, i % 4 == 0 ? null : row(text))
    };
    values[i % values.length] = null;
    return row(values);
  }

  private static InternalRow row(Object... values) {
    return new GenericInternalRow(values);
  }

  private static GenericArrayData array(Object... values) {
    return new GenericArrayData(values);
  }
}
