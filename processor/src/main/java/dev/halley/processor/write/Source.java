package dev.halley.processor.write;

import com.palantir.javapoet.JavaFile;
import java.util.Locale;

/** A generated Java file. */
public record Source(String className, String text) {
  static Source of(JavaFile.Builder builder) {
    JavaFile file = builder.skipJavaLangImports(true).build();
    String name = file.typeSpec().name();
    return new Source(
        file.packageName().isEmpty() ? name : file.packageName() + "." + name,
        ascii(file.toString()));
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
