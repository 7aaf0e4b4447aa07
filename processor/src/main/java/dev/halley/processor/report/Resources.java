package dev.halley.processor.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/**
 * Reads files beside the classes, and writes them. A file that cannot be written fails the build.
 */
public record Resources(ProcessingEnvironment environment) {
  /** Empty if there is no such file. */
  public Optional<String> read(StandardLocation place, String path) {
    try (InputStream in = environment.getFiler().getResource(place, "", path).openInputStream()) {
      return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public void write(String path, String text) {
    write(path, filer -> filer.createResource(StandardLocation.CLASS_OUTPUT, "", path), text);
  }

  /** Makes a file. */
  public interface Creation {
    FileObject with(Filer filer) throws IOException;
  }

  public void write(String name, Creation file, String text) {
    try (OutputStream out = file.with(environment.getFiler()).openOutputStream()) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      String problem = Message.CANNOT_WRITE.with(name, String.valueOf(e.getMessage())).text();
      environment.getMessager().printMessage(Diagnostic.Kind.ERROR, problem);
    }
  }
}
