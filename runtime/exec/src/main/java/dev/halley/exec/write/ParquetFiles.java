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
import org.jspecify.annotations.Nullable;

/** The files that one task writes. When they hold too much, the largest ends its row group. */
public final class ParquetFiles {
  final FileLayout layout;
  final Footers footers;
  final FileEncoding encoding;
  final WriteMemory memory;
  final Set<ParquetFile> open = new LinkedHashSet<>();
  final @Nullable LentRows lender = LentRows.ofTask();

  /** The file that the latest lent rows are for, if it has not taken them yet. */
  private @Nullable ParquetFile borrower;

  private int firstBorrowed;
  private int borrowed;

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

  /** Notes that the latest lent row is the file's. Rows in a run go to it together. */
  void borrow(ParquetFile file, LentRows rows) throws IOException {
    if (!file.equals(borrower)) {
      settle();
      borrower = file;
      firstBorrowed = rows.position();
    }
    if (firstBorrowed + borrowed++ != rows.position()) {
      throw new IllegalStateException("a lent row was not written exactly once");
    }
    if (rows.position() + 1 == rows.batch().numRows()) {
      settle();
    }
  }

  /** Has the borrower take its rows. */
  void settle() throws IOException {
    ParquetFile file = borrower;
    int count = borrowed;
    borrower = null;
    borrowed = 0;
    if (file != null && lender != null && file.isOpen()) {
      file.take(lender.batch(), firstBorrowed, count);
      // The writer may still read the view, which that has moved.
      lender.row();
    }
  }

  void relieve() throws IOException {
    while (memory.isExceeded()) {
      Collections.max(open, Comparator.comparingLong(ParquetFile::counted)).endRowGroup();
    }
  }
}
