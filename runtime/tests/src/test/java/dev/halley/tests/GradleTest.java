package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.serde.SerdeRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a jar of serdes with real Gradle, against the installed processor. */
@Tag("external")
class GradleTest {
  private static final String HEADER =
      """
      package p;
      import static dev.halley.annotations.SqlType.*;
      import dev.halley.annotations.*;
      import dev.halley.kernels.Kernels;
      import dev.halley.serde.*;
      import org.apache.spark.sql.catalyst.expressions.*;
      """;
  private static final String HELPER =
      "class Helper { @Total static Expr of(Expr x) { return Exprs.call(Kernels.SQRT, x); } }";
  private static final String OTHER =
      """
      @Serde(of = %s.class) @CodegenDispatchFallback
      abstract class Other extends ExpressionSerde<Expression> {
        @Override public boolean followsLocale() { return false; }
      }
      """;

  @TempDir Path project;

  @Test
  void oneSerdeIsCompiledAgainAndAllStillRegister() throws Exception {
    Files.writeString(project.resolve("settings.gradle"), "");
    Files.writeString(project.resolve("classpath"), System.getProperty("java.class.path"));
    Files.writeString(
        project.resolve("build.gradle"),
        """
        plugins { id 'java' }
        repositories { mavenLocal() }
        dependencies {
          compileOnly files(file('classpath').text.split(File.pathSeparator))
          annotationProcessor 'dev.halley:halley-processor:%s'
        }
        """
            .formatted(System.getProperty("halley.version")));
    write("Helper", HELPER);
    write(
        "Base",
        "abstract class Base extends ExpressionSerde<Expression> { Expr convert(Expr x) { return Helper.of(x); } }");
    write(
        "Root",
        "@Serde(of = Sin.class, kernel = Kernels.SQRT) @AcceptsTypes(DOUBLE) @CodegenDispatchFallback abstract class Root extends Base {}");
    write("Other", OTHER.formatted("Cos"));
    assertThat(build()).doesNotContain("HALLEY");
    assertThat(registered()).containsExactly("Sin", "Cos");
    Path untouched = classes().resolve("p/Root.class");
    FileTime written = Files.getLastModifiedTime(untouched);

    write("Other", OTHER.formatted("Tan"));
    assertThat(build()).contains("Incremental compilation of");
    assertThat(Files.getLastModifiedTime(untouched)).isEqualTo(written);
    assertThat(registered()).containsExactly("Sin", "Tan");

    write("Helper", HELPER.replace("SQRT", "EXP"));
    assertThat(assertThrows(AssertionError.class, this::build))
        .hasMessageThat()
        .contains("HALLEY015");

    write("Helper", HELPER);
    Files.delete(project.resolve("src/main/java/p/Other.java"));
    build();
    assertThat(registered()).containsExactly("Sin");
  }

  private void write(String name, String code) throws IOException {
    Files.writeString(
        Files.createDirectories(project.resolve("src/main/java/p")).resolve(name + ".java"),
        HEADER + code);
  }

  private String build() throws IOException, InterruptedException {
    // Gradle's file locks listen on every address, so it gets a network that has only loopback.
    ProcessBuilder gradle =
        new ProcessBuilder(
            "unshare",
            "--map-root-user",
            "--net",
            "sh",
            "-c",
            "ip link set lo up && exec \"$0\" \"$@\"",
            "gradle",
            "--offline",
            "--no-daemon",
            "--info",
            "--gradle-user-home",
            "home",
            "compileJava");
    gradle.environment().put("JAVA_HOME", System.getProperty("java.home"));
    gradle.environment().put("GRADLE_DAEMON_BIND_ADDRESS", "127.0.0.1");
    try (Program program = new Program(gradle, project)) {
      return program.result();
    }
  }

  private Path classes() {
    return project.resolve("build/classes/java/main");
  }

  private List<String> registered() throws IOException {
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes().toUri().toURL()}, getClass().getClassLoader())) {
      return ServiceLoader.load(SerdeRegistry.class, loader).stream()
          .filter(registry -> registry.type().getPackageName().equals("p"))
          .flatMap(registry -> registry.get().entries().stream())
          .map(SerdeRegistry.Entry::settingName)
          .toList();
    }
  }
}
