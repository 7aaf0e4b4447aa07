package dev.halley.testkit;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnprocessedSerdesTest {
  @TempDir Path folder;

  @Test
  void aSerdeThatWasCompiledWithoutTheProcessorIsFound() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Lost.java"),
            """
            package p;
            @dev.halley.annotations.Serde(of = String.class) abstract class Lost {}
            class Bystander { dev.halley.annotations.Serde field; }
            """);
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString());
    assertThat(status).isEqualTo(0);
    assertThat(UnprocessedSerdes.in(folder)).containsExactly("p.Lost");
  }
}
