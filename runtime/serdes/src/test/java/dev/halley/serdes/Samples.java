package dev.halley.serdes;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.halley.processor.HalleyProcessor;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;

/** Compiles serdes against the real type tables. */
final class Samples {
  static final String IMPORTS =
      """
      import static dev.halley.annotations.EvalMode.*;
      import static dev.halley.annotations.SqlType.*;
      import dev.halley.annotations.*;
      import dev.halley.annotations.EvalMode;
      import dev.halley.exec.HalleyOperatorExec;
      import dev.halley.kernels.Kernels;
      import dev.halley.serde.*;
      import dev.halley.serde.internal.*;
      import java.time.ZoneId;
      import java.util.*;
      import org.apache.spark.sql.catalyst.expressions.*;
      import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
      import org.apache.spark.sql.execution.*;
      import org.apache.spark.sql.internal.SQLConf;
      import org.apache.spark.sql.types.DataTypes;
      """;

  private Samples() {}

  /** Some classes, in a package of their own. */
  static JavaFileObject source(String packageName, String classes) {
    return JavaFileObjects.forSourceString(
        packageName + ".Sample", "package " + packageName + ";\n" + IMPORTS + classes);
  }

  /** Compiles with {@code first} ahead of the class path. */
  static Compilation compile(List<JavaFileObject> sources, Path... first) {
    List<File> classPath = new ArrayList<>();
    for (Path folder : first) {
      classPath.add(folder.toFile());
    }
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(new File(entry));
    }
    return Compiler.javac()
        .withClasspath(classPath)
        .withProcessors(new HalleyProcessor())
        .compile(sources);
  }
}
