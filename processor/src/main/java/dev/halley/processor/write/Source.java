package dev.halley.processor.write;

import com.palantir.javapoet.JavaFile;
import java.util.Collection;
import java.util.Locale;
import javax.lang.model.element.Element;

/** A generated Java file, and the classes from which it was made. */
public record Source(String className, String text, Collection<? extends Element> origins) {
  static Source of(JavaFile.Builder builder, Collection<? extends Element> origins) {
    JavaFile file = builder.skipJavaLangImports(true).build();
    String name = file.typeSpec().name();
    return new Source(
        file.packageName().isEmpty() ? name : file.packageName() + "." + name,
        ascii(file.toString()),
        origins);
  }

  /** Keeps an author's reason intact whatever encoding the build uses. */
  private static String ascii(String text) {
    StringBuilder ascii = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        ascii.append(c);
      } else {
        ascii.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      }
    }
    return ascii.toString();
  }
}
