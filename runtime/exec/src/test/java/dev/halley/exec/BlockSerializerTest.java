package dev.halley.exec;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

class BlockSerializerTest {
  private static final byte[] BLOCK = {1, 2, 3};

  @Test
  void onlyTheEndOfAWholeBlockEndsTheStream() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new BlockSerializer()
        .newInstance()
        .serializeStream(out)
        .writeValue(BlockSerializer.wrap(BLOCK), Scala.tag(Object.class))
        .close();
    byte[] bytes = out.toByteArray();

    DeserializationStream whole = open(bytes, bytes.length);
    assertThat(read(whole)).isEqualTo(BLOCK);
    assertThrows(EOFException.class, () -> read(whole));
    for (int length = 1; length < bytes.length; length++) {
      DeserializationStream cut = open(bytes, length);
      assertThat(assertThrows(IOException.class, () -> read(cut)))
          .isNotInstanceOf(EOFException.class);
    }
  }

  private static DeserializationStream open(byte[] bytes, int length) {
    return new BlockSerializer()
        .newInstance()
        .deserializeStream(new ByteArrayInputStream(bytes, 0, length));
  }

  private static byte[] read(DeserializationStream stream) {
    return stream.<InternalRow>readValue(Scala.tag(InternalRow.class)).getBinary(0);
  }
}
