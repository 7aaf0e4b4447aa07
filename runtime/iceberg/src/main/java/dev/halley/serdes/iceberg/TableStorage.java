package dev.halley.serdes.iceberg;

import dev.halley.exec.scan.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;

/** One data file, as the table's own FileIO opens it. */
record TableStorage(InputFile input, String location) implements Storage {
  @Override
  public Optional<String> localPath(URI file) {
    return input instanceof HadoopInputFile hadoop && Storage.isPlainLocal(hadoop.getFileSystem())
        ? Optional.of(hadoop.getFileSystem().makeQualified(hadoop.getPath()).toUri().getPath())
        : Optional.empty();
  }

  @Override
  public String nameOf(URI file) {
    return location;
  }

  @Override
  public OpenFile open(URI file) {
    return new Stream(input.getLength(), input.newStream());
  }

  private record Stream(long size, SeekableInputStream stream) implements OpenFile {
    @Override
    public void read(long[] positions, ByteBuffer[] buffers) throws IOException {
      for (int i = 0; i < positions.length; i++) {
        byte[] bytes = new byte[buffers[i].remaining()];
        if (stream instanceof RangeReadable ranges) {
          ranges.readFully(positions[i], bytes);
        } else {
          stream.seek(positions[i]);
          IOUtil.readFully(stream, bytes, 0, bytes.length);
        }
        buffers[i].put(bytes);
      }
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
