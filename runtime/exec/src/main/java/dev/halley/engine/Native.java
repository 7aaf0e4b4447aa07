package dev.halley.engine;

import org.jspecify.annotations.Nullable;

/** The entry points of {@code native/jni}. An error or a panic there becomes an exception here. */
final class Native {
  private Native() {}

  /** Tells the kernels which variations hold, with a bit for each. */
  static native void follow(long variations);

  /** The kernel manifest of the loaded library. */
  static native String manifest();

  /** Adds the kernels of an author's library, and returns its manifest. */
  static native String loadLibrary(String path, String className, String fingerprint);

  /** Whether an encoded {@code Expression} can fail on some row. */
  static native boolean canFail(byte[] expression);

  /** Why an encoded {@code Conversion} does not fit the kernels, or null if it does. */
  static native @Nullable String misfit(byte[] conversion);

  /** The memory of the join tables that this process has built from broadcasts. */
  static native long broadcastBytes();

  /** Returns a handle, which must be passed to {@link #finish} exactly once. */
  static native long start(byte[] plan, byte[] task, Host host);

  /** Moves the next batch into the {@code ArrowArray} at the address; false at the end. */
  static native boolean next(long handle, long arrayAddress);

  /** Frees the run, and returns each operator's counters. */
  static native long[] finish(long handle);

  /** Takes over the batch at the address. See {@link Blocks#ofColumns}. */
  static native byte[][] encodeColumns(byte[] types, long arrayAddress, int[] ends);

  static native byte[][] splitBlock(byte[] types, byte[] block, int rows);

  /** Takes an encoded {@code FileEncoding}, and returns a handle for {@link #dropFile}. */
  static native long startFile(byte[] encoding);

  /**
   * Takes over the batch at the address for some of its rows, and returns the row group's memory.
   */
  static native long encode(long file, long arrayAddress, int start, int rows);

  /** About how much the open row group will add to the file. */
  static native long encodedBytes(long file);

  static native void endRowGroup(long file);

  /** Returns an encoded {@code FileEnd}. */
  static native byte[] finishFile(long file);

  /** The file's next bytes, or null if no more are final. */
  static native byte @Nullable [] takeBytes(long file);

  static native void dropFile(long file);

  /** Called by the library, to raise one of Spark's own errors. */
  static Throwable sparkError(
      String errorClass, String condition, String[] keysAndValues, long origin) {
    return new KernelError(
        origin, context -> SparkErrors.create(errorClass, condition, keysAndValues, context));
  }
}
