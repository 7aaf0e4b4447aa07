package dev.halley.processor;

import static java.util.stream.Collectors.joining;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles sources against the real serde API and Spark, and a small manifest. */
final class Javac {
  static final Path TABLES = Path.of("src/test/resources/tables");

  /** Opening all of Spark's jars would take longer than the compilation. */
  private static final Pattern NEEDED =
      Pattern.compile("classes|halley-.*|(spark|scala|json4s|jspecify|protobuf|guava)-.*");

  private static final String HEADER =
      "import static dev.halley.annotations.SqlType.*; import static dev.halley.serde.Exprs.*;"
          + " import dev.halley.annotations.*; import dev.halley.annotations.EvalMode;"
          + " import dev.halley.serde.*; import dev.halley.serde.internal.*; import java.util.*; import java.util.function.*;"
          + " import java.util.stream.*; import org.apache.spark.sql.execution.*;"
          + " import org.apache.spark.sql.catalyst.expressions.*;"
          + " import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke; ";

  private Javac() {}

  /** A file whose imports share its first line, so that lines count as they do in {@code code}. */
  static JavaFileObject source(String className, String code) {
    String packageName = className.substring(0, className.lastIndexOf('.'));
    return JavaFileObjects.forSourceString(
        className, "package " + packageName + "; " + HEADER + code);
  }

  static Compilation compile(JavaFileObject... sources) {
    return with(List.of(TABLES), new HalleyProcessor()).compile(sources);
  }

  static Compiler with(List<Path> folders, Processor... processors) {
    return Compiler.javac()
        .withClasspath(classPath(folders))
        .withOptions("-Xmaxerrs", "1000", "-Xmaxwarns", "1000")
        .withProcessors(processors);
  }

  /** Compiles as a build does, over whatever is in the folder, and returns what javac prints. */
  static String compileInto(Path folder, JavaFileObject... sources) {
    return compileInto(folder, List.of(folder, TABLES), sources);
  }

  static String compileInto(Path folder, List<Path> visible, JavaFileObject... sources) {
    String classPath =
        classPath(visible).stream().map(File::getPath).collect(joining(File.pathSeparator));
    StringWriter log = new StringWriter();
    List<String> options =
        List.of("-d", folder.toString(), "-g:none", "-implicit:none", "-cp", classPath);
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(log, null, null, options, null, List.of(sources));
    task.setProcessors(List.of(new HalleyProcessor()));
    task.call();
    return log.toString();
  }

  private static List<File> classPath(List<Path> folders) {
    List<File> classPath = new ArrayList<>(folders.stream().map(Path::toFile).toList());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (NEEDED.matcher(new File(entry).getName()).matches()) {
        classPath.add(new File(entry));
      }
    }
    return classPath;
  }

  /** Packs what a compilation made. Javac finds less in a jar than in a folder. */
  static Path jar(Compilation compilation, Path folder) throws IOException {
    Path jar = Files.createTempFile(folder, "library", ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (JavaFileObject file : compilation.generatedFiles()) {
        String[] name = file.toUri().getPath().split("^/CLASS_OUTPUT/", 2);
        if (name.length == 2) {
          out.putNextEntry(new ZipEntry(name[1]));
          try (InputStream in = file.openInputStream()) {
            in.transferTo(out);
          }
        }
      }
    }
    return jar;
  }
}
