package dev.halley.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The Parquet files under a local folder, at any depth. */
public record Written(Path folder) {
  public List<Path> files() {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> path.toString().endsWith(".parquet")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long bytes() {
    return files().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** How many the engine encoded. */
  public long byHalley() {
    return files().stream()
        .filter(file -> footer(file).getFileMetaData().getCreatedBy().contains("halley"))
        .count();
  }

  public int rowGroups() {
    return files().stream().mapToInt(file -> footer(file).getBlocks().size()).sum();
  }

  /** What two writers must agree on: each file's name, schema, metadata, codec and statistics. */
  public List<String> facts() {
    List<String> facts = new ArrayList<>();
    for (Path file : files()) {
      String name =
          folder.relativize(file).toString().replaceAll("\\p{XDigit}{8}-[-\\p{XDigit}]{27}", "");
      ParquetMetadata footer = footer(file);
      facts.add(name + " " + footer.getFileMetaData().getSchema());
      facts.add(name + " " + new TreeMap<>(footer.getFileMetaData().getKeyValueMetaData()));
      for (BlockMetaData group : footer.getBlocks()) {
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          facts.add(name + " " + group.getRowCount() + " " + facts(chunk));
        }
      }
    }
    Collections.sort(facts);
    return facts;
  }

  /** Spark gives an INT96 bounds only when they are equal. */
  private static String facts(ColumnChunkMetaData chunk) {
    Statistics<?> statistics = chunk.getStatistics();
    boolean hasBounds =
        statistics.hasNonNullValue()
            && chunk.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.INT96;
    return "%s %s: %d values, %d nulls, %s to %s"
        .formatted(
            chunk.getPath(),
            chunk.getCodec(),
            chunk.getValueCount(),
            statistics.getNumNulls(),
            hasBounds ? HexFormat.of().formatHex(statistics.getMinBytes()) : "none",
            hasBounds ? HexFormat.of().formatHex(statistics.getMaxBytes()) : "none");
  }

  private static ParquetMetadata footer(Path file) {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      return reader.getFooter();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
