package dev.halley.exec.write;

import dev.halley.engine.WriteMemory;
import dev.halley.proto.FileEncoding;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** The files that one task writes. When they hold too much, the largest ends its row group. */
public final class ParquetFiles {
  final FileLayout layout;
  final Footers footers;
  final FileEncoding encoding;
  final WriteMemory memory;
  final Set<ParquetFile> open = new LinkedHashSet<>();

  public ParquetFiles(FileLayout layout, TaskContext task) throws IOException {
    this.layout = layout;
    footers = new Footers(layout);
    encoding = layout.encoding(footers);
    memory = new WriteMemory(task);
    task.addTaskCompletionListener((TaskCompletionListener) ended -> abandon());
  }

  /** Starts a file, which takes over the stream. */
  public ParquetFile create(OutputStream out) {
    ParquetFile file = new ParquetFile(this, out);
    open.add(file);
    return file;
  }

  /** Closes the open files without a footer. Their owner deletes them. */
  public void abandon() {
    List.copyOf(open).forEach(ParquetFile::abandon);
  }

  void relieve() throws IOException {
    while (memory.isExceeded()) {
      Collections.max(open, Comparator.comparingLong(ParquetFile::counted)).endRowGroup();
    }
  }
}
