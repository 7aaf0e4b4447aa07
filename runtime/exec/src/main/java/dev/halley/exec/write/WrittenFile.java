package dev.halley.exec.write;

import java.util.List;
import org.apache.parquet.format.FileMetaData;

/**
 * What a table format may record of a finished file.
 *
 * @param footer with the bounds of every chunk, though the file has only those that readers can
 *     trust. They leave out NaN, unless a chunk has nothing else
 * @param nans for each column chunk, in the footer's order
 */
public record WrittenFile(long length, FileMetaData footer, List<Long> nans) {}
