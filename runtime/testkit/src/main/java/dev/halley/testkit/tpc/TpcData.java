package dev.halley.testkit.tpc;

import dev.halley.testkit.Engines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.ShutdownHookManager;

/** A benchmark's tables as Parquet files, which Spark writes once into the user's cache. */
public final class TpcData {
  private static final long ROWS_PER_PAIR_OF_FILES = 3_000_000;

  private final Path folder;
  private final List<GeneratedTable> tables;

  TpcData(Path folder, List<GeneratedTable> tables) {
    this.folder = folder;
    this.tables = tables;
  }

  /** Hears which table is being written, and how much of all the work is done, from 0 to 1. */
  public interface Progress {
    Progress SILENT = (table, done) -> {};

    void update(String table, double done);
  }

  public Path folder() {
    return folder;
  }

  public boolean exists() {
    return missing().isEmpty();
  }

  /** Writes the tables that the cache lacks. */
  public TpcData generate(SparkSession spark, Progress progress) {
    List<GeneratedTable> missing = missing();
    double total = missing.stream().mapToLong(GeneratedTable::size).sum();
    long done = 0;
    for (GeneratedTable table : missing) {
      progress.update(table.name(), done / total);
      Engines.withoutHalley(spark, () -> write(spark, table));
      done += table.size();
      progress.update(table.name(), done / total);
    }
    return this;
  }

  /** Makes each table a temporary view. */
  public void register(SparkSession spark) {
    register(spark, folder.toString());
  }

  /** The same for a copy of the folder, in any of Hadoop's file systems. */
  public void register(SparkSession spark, String copy) {
    for (GeneratedTable table : tables) {
      spark
          .read()
          .schema(table.schema())
          .parquet(copy + "/" + table.name())
          .createOrReplaceTempView(table.name());
    }
  }

  private List<GeneratedTable> missing() {
    return tables.stream().filter(table -> !Files.isDirectory(path(table))).toList();
  }

  private Path path(GeneratedTable table) {
    return folder.resolve(table.name());
  }

  /** Writes beside the final place and renames, so that nobody ever reads half a table. */
  private Path write(SparkSession spark, GeneratedTable table) {
    Path draft = folder.resolve("." + table.name() + "-" + ProcessHandle.current().pid());
    ShutdownHookManager.registerShutdownDeleteDir(draft.toFile());
    // An even number of equal files keeps two cores equally busy.
    int parts =
        table.size() < 50_000
            ? 1
            : 2 * (int) Math.ceil(table.size() / (double) ROWS_PER_PAIR_OF_FILES);
    var rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(IntStream.rangeClosed(1, parts).boxed().toList(), parts)
            .flatMap(part -> table.rows(part, parts));
    spark
        .internalCreateDataFrame(rows.rdd(), table.schema(), false)
        .write()
        .mode("overwrite")
        .parquet(draft.toString());
    try {
      // Only Hadoop's reader verifies these, which would slow one engine of a comparison.
      try (DirectoryStream<Path> checksums = Files.newDirectoryStream(draft, ".*.crc")) {
        for (Path checksum : checksums) {
          Files.delete(checksum);
        }
      }
      Files.move(draft, path(table), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      FileUtils.deleteQuietly(draft.toFile());
      // Another process may have finished the same table first.
      if (!Files.isDirectory(path(table))) {
        throw new UncheckedIOException(e);
      }
    }
    return path(table);
  }
}
