package dev.halley.exec.write;

import com.google.protobuf.ByteString;
import dev.halley.proto.FileEnd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.Version;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.TypeUtil;

/**
 * Writes footers with Spark's own Parquet library. The engine's has no INT96, and orders floats in
 * a way that Spark's reader does not know.
 */
final class Footers {
  /** Spark may shift the INT96 timestamps of a file that names another writer. */
  private static final String CREATED_BY =
      "parquet-mr version " + Version.VERSION_NUMBER + " (build halley)";

  private static final int INT96_BYTES = 12;

  private final FileMetaData model;
  private final List<Type> leaves;

  Footers(FileLayout layout) {
    TypeUtil.checkValidWriteSchema(layout.schema());
    var file =
        new org.apache.parquet.hadoop.metadata.FileMetaData(
            layout.schema(), layout.metadata(), CREATED_BY);
    model =
        new ParquetMetadataConverter()
            .toParquetMetadata(
                ParquetFileWriter.CURRENT_VERSION, new ParquetMetadata(file, List.of()));
    leaves =
        model.getSchema().stream()
            .filter(SchemaElement::isSetType)
            .map(SchemaElement::getType)
            .toList();
  }

  /** An INT96 has the same pages as twelve fixed bytes. */
  ByteString forEngine() throws IOException {
    FileMetaData footer = model.deepCopy();
    for (SchemaElement column : footer.getSchema()) {
      if (column.getType() == Type.INT96) {
        column.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(INT96_BYTES);
      }
    }
    ByteString.Output bytes = ByteString.newOutput();
    Util.writeFileMetaData(footer, bytes);
    return bytes.toByteString();
  }

  /** Ends a file that has {@code length} bytes so far. */
  WrittenFile write(FileEnd end, long length, OutputStream out) throws IOException {
    FileMetaData engines = Util.readFileMetaData(end.getFooter().newInput());
    FileMetaData whole =
        model.deepCopy().setNum_rows(engines.getNum_rows()).setRow_groups(engines.getRow_groups());
    FileMetaData stored = whole.deepCopy();
    Iterator<Long> nans = end.getNansList().iterator();
    for (RowGroup group : stored.getRow_groups()) {
      for (int leaf = 0; leaf < leaves.size(); leaf++) {
        ColumnChunk chunk = group.getColumns().get(leaf);
        chunk.getMeta_data().setType(leaves.get(leaf));
        // A reader would skip the NaNs by bounds that leave them out, and an INT96 has no order.
        boolean isUnordered = nans.next() > 0 || leaves.get(leaf) == Type.INT96;
        if (isUnordered) {
          chunk.unsetColumn_index_offset();
          chunk.unsetColumn_index_length();
        }
        Statistics bounds = chunk.getMeta_data().getStatistics();
        if (isUnordered || areTooLong(bounds)) {
          chunk
              .getMeta_data()
              .setStatistics(new Statistics().setNull_count(bounds.getNull_count()));
        }
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(stored, bytes);
    BytesUtils.writeIntLittleEndian(bytes, bytes.size());
    bytes.write(ParquetFileWriter.MAGIC);
    bytes.writeTo(out);
    return new WrittenFile(length + bytes.size(), whole, end.getNansList());
  }

  private static boolean areTooLong(Statistics bounds) {
    return bounds.isSetMin_value()
        && (long) bounds.getMin_value().length + bounds.getMax_value().length
            >= ParquetMetadataConverter.MAX_STATS_SIZE;
  }
}
