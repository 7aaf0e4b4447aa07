package dev.halley.exec;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import scala.reflect.ClassTag;

/**
 * Writes each block as its length and its bytes. The key is only the partition, so it is left out.
 * A value is a row that holds the block, which lets Spark's {@code ShuffledRowRDD} read it.
 */
final class BlockSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  static InternalRow wrap(byte[] block) {
    return new GenericInternalRow(new Object[] {block});
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }

  @Override
  public SerializerInstance newInstance() {
    return new Instance();
  }

  private interface Io<T> {
    T run() throws IOException;
  }

  /** Checked exceptions pass unwrapped, because Spark detects a failed fetch by their class. */
  private static <T> T rethrowing(Io<T> io) {
    try {
      return io.run();
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
  }

  private static final class Instance extends SerializerInstance {
    @Override
    public SerializationStream serializeStream(OutputStream stream) {
      return new Writer(new DataOutputStream(stream));
    }

    @Override
    public DeserializationStream deserializeStream(InputStream stream) {
      return new Reader(new DataInputStream(stream));
    }

    @Override
    public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
      throw new UnsupportedOperationException("blocks are only streamed");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
      throw new UnsupportedOperationException("blocks are only streamed");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
      return deserialize(bytes, tag);
    }
  }

  private static final class Writer extends SerializationStream {
    private final DataOutputStream out;

    Writer(DataOutputStream out) {
      this.out = out;
    }

    @Override
    public <T> SerializationStream writeKey(T key, ClassTag<T> tag) {
      return this;
    }

    @Override
    public <T> SerializationStream writeObject(T row, ClassTag<T> tag) {
      byte[] block = ((InternalRow) row).getBinary(0);
      return rethrowing(
          () -> {
            out.writeInt(block.length);
            out.write(block);
            return this;
          });
    }

    @Override
    public void flush() {
      rethrowing(
          () -> {
            out.flush();
            return this;
          });
    }

    @Override
    public void close() {
      rethrowing(
          () -> {
            out.close();
            return this;
          });
    }
  }

  @SuppressWarnings("unchecked") // Spark asks for the key and the value that were written.
  private static final class Reader extends DeserializationStream {
    private final DataInputStream in;

    Reader(DataInputStream in) {
      this.in = in;
    }

    @Override
    public <T> T readKey(ClassTag<T> tag) {
      return (T) Integer.valueOf(0);
    }

    @Override
    public <T> T readObject(ClassTag<T> tag) {
      return (T) wrap(rethrowing(this::readBlock));
    }

    /** Spark takes any EOFException for the end, even that of a codec whose input is cut short. */
    private byte[] readBlock() throws IOException {
      byte[] block;
      try {
        byte[] header = in.readNBytes(Integer.BYTES);
        block = header.length == 0 ? null : readAfter(header);
      } catch (EOFException e) {
        throw new IOException("a shuffle file is cut short", e);
      }
      if (block == null) {
        throw new EOFException();
      }
      return block;
    }

    private byte[] readAfter(byte[] header) throws IOException {
      int length = header.length == Integer.BYTES ? ByteBuffer.wrap(header).getInt() : -1;
      if (length < 0) {
        throw new IOException("a shuffle block has a damaged length");
      }
      // A damaged length must not claim gigabytes, so a large block grows as it is read.
      byte[] block = length > 16 << 20 ? in.readNBytes(length) : new byte[length];
      int read = length > 16 << 20 ? block.length : in.readNBytes(block, 0, length);
      if (read < length) {
        throw new IOException("a shuffle block ends after " + read + " of " + length + " bytes");
      }
      return block;
    }

    @Override
    public void close() {
      rethrowing(
          () -> {
            in.close();
            return this;
          });
    }
  }
}
