package dev.halley.exec.scan;

import com.google.protobuf.ByteString;
import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Room;
import dev.halley.engine.TaskInput;
import dev.halley.proto.DroppedValues;
import dev.halley.proto.ParquetScan;
import dev.halley.proto.ScanFile;
import dev.halley.proto.ScanRequest;
import dev.halley.proto.UpcomingFile;
import dev.halley.proto.Values;
import dev.halley.serde.ScanColumns;
import dev.halley.types.WireValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Leads the engine through one task's splits, and has their fallbacks read what it hands over. */
final class ScanInput implements TaskInput {
  private static final Logger LOG = LoggerFactory.getLogger(ScanInput.class);

  private final Iterator<Split> remaining;
  private final List<DataType> output;
  private final TaskContext context;

  private @Nullable Split current;
  private Storage.@Nullable OpenFile open;
  private @Nullable HandedOverFile fallback;
  private @Nullable TextSplit text;
  private @Nullable RowsToArrow oddRows;

  ScanInput(Iterator<Split> splits, List<DataType> output, TaskContext context) {
    this.remaining = splits;
    this.output = output;
    this.context = context;
  }

  @Override
  public byte[] ask(byte[] question) throws IOException {
    ScanRequest request = ScanRequest.parseFrom(question);
    if (request.getOddLinesCount() > 0) {
      parse(request.getOddLinesList());
      return new byte[0];
    }
    if (request.hasExpected()) {
      return Objects.requireNonNull(current).storage() instanceof HadoopStorage storage
          ? storage
              .expect(request.getExpected().getReadsList())
              .map(UpcomingFile::toByteArray)
              .orElse(new byte[0])
          : new byte[0];
    }
    close();
    if (request.hasHandOver()) {
      handOver(Objects.requireNonNull(current), request.getHandOver());
    } else if (remaining.hasNext()) {
      current = remaining.next();
      announce(current);
      return describe(current).toByteArray();
    }
    return new byte[0];
  }

  @Override
  public void read(long[] positions, ByteBuffer[] buffers) throws IOException {
    Objects.requireNonNull(open).read(positions, buffers);
  }

  @Override
  public byte[] nextBlock() throws IOException {
    return Objects.requireNonNull(text).nextBytes();
  }

  @Override
  public @Nullable ColumnarBatch nextBatch() {
    if (oddRows != null) {
      return oddRows.hasNext() ? oddRows.next() : null;
    }
    ColumnarBatch batch = Objects.requireNonNull(fallback).nextBatch();
    // Spark forgets the file once it has read the last row, which is before the batch is used.
    announce(Objects.requireNonNull(current));
    return batch;
  }

  @Override
  public void close() {
    InputFileBlockHolder.unset();
    IOUtils.closeStream(open);
    open = null;
    if (fallback != null) {
      fallback.close();
      fallback = null;
    }
    if (text != null) {
      text.close();
      text = null;
    }
    dropOddRows();
  }

  private void dropOddRows() {
    if (oddRows != null) {
      oddRows.close();
      oddRows = null;
    }
  }

  private void parse(List<ByteString> lines) {
    int constants = Objects.requireNonNull(current).constants().numFields();
    List<DataType> types = new ArrayList<>(output.subList(0, output.size() - constants));
    types.add(DataTypes.IntegerType);
    dropOddRows();
    oddRows =
        new RowsToArrow(
            Objects.requireNonNull(text).parse(lines),
            types,
            lines.size(),
            Room.current().batchBytes());
  }

  /** For {@code input_file_name} and its siblings. */
  private static void announce(Split split) {
    InputFileBlockHolder.set(split.storage().nameOf(split.file()), split.start(), split.length());
  }

  private void handOver(Split split, ScanRequest.HandOver request) {
    LOG.info(
        "Spark reads {} from row {}: {}", split.file(), request.getFirstRow(), request.getReason());
    fallback =
        new HandedOverFile(
            own -> split.fallback().read(request.getFirstRow(), request.getFirstByte(), own),
            output,
            context);
  }

  private ScanFile describe(Split split) throws IOException {
    ScanFile.Builder wire =
        ScanFile.newBuilder()
            .setStart(split.start())
            .setLength(split.length())
            .setOptions(split.reading().options());
    List<DataType> constants =
        output.subList(output.size() - split.constants().numFields(), output.size());
    if (!fit(split.constants(), constants)) {
      return wire.setRefusal("a partition value does not fit its decimal type").build();
    }
    wire.setConstants(WireValues.row(split.constants(), constants));
    describe(split.overlay(), wire);
    Optional<String> local = split.storage().localPath(split.file());
    try {
      if (split.fallback() instanceof TextSplit lines) {
        text = lines;
        lines.open(local, wire);
      } else if (local.isPresent()) {
        wire.setLocalPath(local.get());
      } else {
        open = split.storage().open(split.file());
        wire.setSize(open.size());
      }
      return wire.build();
    } catch (Exception e) {
      // The fallback meets the same error, and knows whether the user wants it ignored.
      return wire.setRefusal(e.toString()).build();
    }
  }

  private static void describe(Overlay overlay, ScanFile.Builder wire) {
    StructType stored = overlay.columns;
    if (stored != null) {
      ParquetScan.Builder columns = columns(stored).toBuilder();
      overlay.constants.forEach(
          (column, value) ->
              columns
                  .getColumnsBuilder(column)
                  .setConstant(WireValues.value(value, stored.apply(column).dataType())));
      wire.setColumns(columns);
    }
    Arrays.stream(overlay.positions).forEach(wire::addDroppedPositions);
    for (Overlay.DroppedValues dropped : overlay.values) {
      DroppedValues.Builder values =
          wire.addDroppedValuesBuilder().addAllColumns(columns(dropped.columns()).getColumnsList());
      for (StructField field : dropped.columns().fields()) {
        int position = values.getValuesCount();
        Values.Builder column = values.addValuesBuilder();
        dropped
            .rows()
            .forEach(
                row ->
                    column.addValues(
                        WireValues.value(row.get(position, field.dataType()), field.dataType())));
      }
    }
  }

  private static ParquetScan columns(StructType stored) {
    return ScanColumns.of(stored)
        .map(ScanColumns::wire)
        .filter(wire -> wire.getColumnsCount() == stored.size())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Halley cannot read an overlay's columns: " + stored.toDDL()));
  }

  /** Spark parses a folder's name as a decimal of any size, whatever the column's type. */
  private static boolean fit(InternalRow constants, List<DataType> types) {
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) instanceof DecimalType type
          && constants.get(i, type) instanceof Decimal value
          && (value.scale() != type.scale()
              || value.toJavaBigDecimal().precision() > type.precision())) {
        return false;
      }
    }
    return true;
  }
}
