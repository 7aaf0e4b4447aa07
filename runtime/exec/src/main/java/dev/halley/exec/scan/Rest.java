package dev.halley.exec.scan;

import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.immutable.Map;

/** What Spark is to read of a split. See {@link Split.Fallback}. */
record Rest(long firstRow, long firstByte, Overlay overlay) {
  private static final String KEY = "halley.rest";

  static Rest in(PartitionedFile marked) {
    return (Rest) marked.otherConstantMetadataColumnValues().apply(KEY);
  }

  /** The split, marked so that its reader finds the request in it. */
  PartitionedFile mark(PartitionedFile file) {
    return copy(file, file.start(), file.otherConstantMetadataColumnValues().updated(KEY, this));
  }

  /** The split from the first byte that is still wanted. */
  PartitionedFile unread(PartitionedFile file) {
    return copy(file, firstByte, file.otherConstantMetadataColumnValues());
  }

  private static PartitionedFile copy(PartitionedFile file, long start, Map<String, Object> marks) {
    return file.copy(
        file.partitionValues(),
        file.filePath(),
        start,
        file.start() + file.length() - start,
        file.locations(),
        file.modificationTime(),
        file.fileSize(),
        marks);
  }
}
