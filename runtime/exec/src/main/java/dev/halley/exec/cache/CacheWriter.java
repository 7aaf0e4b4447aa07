package dev.halley.exec.cache;

import dev.halley.engine.Blocks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatch;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Turns a partition's batches into cached ones. They end where Spark's would and have the same
 * statistics, so a filter meets the same rows, and the optimizer sees the same sizes.
 */
final class CacheWriter implements Iterator<CachedBatch> {
  private final Iterator<ColumnarBatch> batches;
  private final int width;
  private final boolean compresses;
  private final Blocks blocks;
  private final Statistics statistics;
  private final List<byte[]> buffers = new ArrayList<>();
  private final Queue<CachedBatch> finished = new ArrayDeque<>();

  CacheWriter(
      Iterator<ColumnarBatch> batches, List<DataType> types, int mostRows, boolean compresses) {
    this.batches = batches;
    this.compresses = compresses;
    width = types.size();
    blocks = new Blocks(types);
    statistics = new Statistics(types, mostRows);
  }

  @Override
  public boolean hasNext() {
    while (finished.isEmpty() && batches.hasNext()) {
      add(batches.next());
    }
    if (finished.isEmpty() && !buffers.isEmpty()) {
      finish(statistics.take());
    }
    return !finished.isEmpty();
  }

  @Override
  public CachedBatch next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return finished.remove();
  }

  private void add(ColumnarBatch batch) {
    List<Integer> ends = new ArrayList<>();
    List<Statistics.Summary> full = new ArrayList<>();
    for (int row = 0; row < batch.numRows(); ) {
      row = statistics.add(batch, row);
      ends.add(row);
      if (statistics.isFull()) {
        full.add(statistics.take());
      }
    }
    List<byte[]> columns = blocks.ofColumns(batch, ends.stream().mapToInt(end -> end).toArray());
    for (int run = 0; run < ends.size(); run++) {
      for (byte[] column : columns.subList(run * width, (run + 1) * width)) {
        buffers.add(CachedBlocks.pack(column, compresses));
      }
      if (run < full.size()) {
        finish(full.get(run));
      }
    }
  }

  private void finish(Statistics.Summary summary) {
    finished.add(
        new DefaultCachedBatch(summary.rows(), buffers.toArray(byte[][]::new), summary.columns()));
    buffers.clear();
  }
}
