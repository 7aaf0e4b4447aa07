package dev.halley.serdes.iceberg;

import dev.halley.exec.write.WrittenFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.common.DynMethods;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.shaded.org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** What a manifest records of a data file. Iceberg's own code derives it from the footer. */
record Recorded(long length, Metrics metrics, List<Long> splitOffsets) {
  private static final DynMethods.StaticMethod METRICS =
      DynMethods.builder("metrics")
          .loader(ParquetUtil.class.getClassLoader())
          .hiddenImpl(
              ParquetUtil.class.getPackageName() + ".ParquetMetrics",
              Schema.class,
              MessageType.class,
              MetricsConfig.class,
              ParquetMetadata.class,
              Stream.class)
          .buildStatic();

  static Recorded of(WrittenFile file, Schema schema, MetricsConfig modes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(file.footer(), bytes);
    ParquetMetadata footer =
        new ParquetMetadataConverter()
            .fromParquetMetadata(
                org.apache.iceberg.shaded.org.apache.parquet.format.Util.readFileMetaData(
                    new ByteArrayInputStream(bytes.toByteArray())));
    MessageType stored = footer.getFileMetaData().getSchema();
    List<FieldMetrics<?>> floats = new ArrayList<>();
    int leaf = 0;
    for (var column : stored.getColumns()) {
      int id = column.getPrimitiveType().getId().intValue();
      Type type = schema.findType(id);
      if (type.typeId() == TypeID.FLOAT || type.typeId() == TypeID.DOUBLE) {
        floats.add(floats(file, leaf, id, type));
      }
      leaf++;
    }
    return new Recorded(
        file.length(),
        METRICS.invoke(schema, stored, modes, footer, floats.stream()),
        ParquetUtil.getSplitOffsets(footer));
  }

  /** A footer has no count of NaNs, and its reader blurs the sign of a zero. */
  private static <T extends Comparable<T>> FieldMetrics<T> floats(
      WrittenFile file, int leaf, int id, Type type) {
    long values = 0;
    long nulls = 0;
    long nans = 0;
    List<T> bounds = new ArrayList<>();
    int chunk = leaf;
    for (RowGroup group : file.footer().getRow_groups()) {
      ColumnMetaData column = group.getColumns().get(leaf).getMeta_data();
      Statistics statistics = column.getStatistics();
      values += column.getNum_values();
      nulls += statistics.getNull_count();
      nans += file.nans().get(chunk);
      if (column.getNum_values() > statistics.getNull_count() + file.nans().get(chunk)) {
        bounds.add(Conversions.fromByteBuffer(type, statistics.bufferForMin_value()));
        bounds.add(Conversions.fromByteBuffer(type, statistics.bufferForMax_value()));
      }
      chunk += group.getColumnsSize();
    }
    return bounds.isEmpty()
        ? new FieldMetrics<>(id, values, nulls, nans)
        : new FieldMetrics<>(
            id, values, nulls, nans, Collections.min(bounds), Collections.max(bounds));
  }
}
