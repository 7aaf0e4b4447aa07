package dev.halley.testkit;

import dev.halley.annotations.Serde;
import dev.halley.engine.Lazy;
import dev.halley.serde.SerdeRegistry;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.xbean.asm9.AnnotationVisitor;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that say {@code @Serde}, but that no registry knows. Halley never sees those.
 */
public final class UnprocessedSerdes {
  private static final String ANNOTATION = Type.getDescriptor(Serde.class);

  /** A build gives its tests the classes of their own module as folders. */
  private static final Lazy<List<String>> ON_CLASS_PATH =
      new Lazy<>(
          () ->
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                  .filter(entry -> !entry.isEmpty())
                  .map(Path::of)
                  .filter(Files::isDirectory)
                  .flatMap(folder -> in(folder).stream())
                  .toList());

  private UnprocessedSerdes() {}

  public static void requireNone() {
    if (!ON_CLASS_PATH.get().isEmpty()) {
      throw new AssertionError(
          ON_CLASS_PATH.get()
              + " has @Serde, but halley-processor did not register it. Write it in Java, and put the processor on javac's processor path, which JDK 23 and later require.");
    }
  }

  static List<String> in(Path folder) {
    Set<String> serdes = new TreeSet<>();
    Set<String> extended = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        if (file.getFileName().toString().startsWith("Halley_")) {
          extended.add(new ClassReader(bytes).getSuperName());
        } else if (new String(bytes, StandardCharsets.ISO_8859_1).contains(ANNOTATION)) {
          addIfSerde(new ClassReader(bytes), serdes);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (Files.exists(folder.resolve("META-INF/services/" + SerdeRegistry.class.getName()))) {
      serdes.removeAll(extended);
    }
    return serdes.stream().map(name -> name.replace('/', '.')).toList();
  }

  private static void addIfSerde(ClassReader type, Set<String> serdes) {
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            if (descriptor.equals(ANNOTATION)) {
              serdes.add(type.getClassName());
            }
            return null;
          }
        };
    type.accept(visitor, ClassReader.SKIP_CODE);
  }
}
