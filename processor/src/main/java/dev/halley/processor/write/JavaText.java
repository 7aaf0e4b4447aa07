package dev.halley.processor.write;

import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import javax.annotation.processing.Generated;
import javax.lang.model.element.Element;

/**
 * The text of one generated file. It is not JavaPoet's, whose model and two passes took as long, in
 * javac's cold JVM, as all of the processor's reading and checking.
 */
final class JavaText {
  private static final int WIDTH = 100;
  private static final int BLOCK = 2;
  private static final int CONTINUATION = 4;

  private final ClassName name;
  private final Imports imports;
  private final StringBuilder body = new StringBuilder();
  private int indent;

  /**
   * Starts a file, up to the declaration of its class.
   *
   * @param hidden see {@link Imports#Imports}
   */
  JavaText(ClassName name, Set<String> hidden) {
    this.name = name;
    imports = new Imports(name.packageName(), hidden);
    imports.of(name.qualified());
    line("@" + imports.of(Generated.class) + "(\"dev.halley.processor.HalleyProcessor\")");
  }

  Imports imports() {
    return imports;
  }

  /** Adds a line, which is wrapped if it is too long. */
  JavaText line(String code) {
    append(code, indent);
    return this;
  }

  /** Adds a further line of the statement above. */
  JavaText continued(String code) {
    append(code, indent + CONTINUATION);
    return this;
  }

  JavaText blank() {
    body.append('\n');
    return this;
  }

  JavaText open(String header) {
    line(header + " {");
    indent += BLOCK;
    return this;
  }

  /** Opens a public method that overrides another. */
  JavaText override(String signature) {
    return line("@" + imports.of(Override.class)).open("public " + signature);
  }

  JavaText close() {
    return close("");
  }

  JavaText close(String suffix) {
    indent -= BLOCK;
    return line("}" + suffix);
  }

  Source finish(Collection<? extends Element> origins) {
    return new Source(name.qualified(), ascii(imports.header() + body), origins);
  }

  /** A string literal. */
  static String quoted(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        literal.append('\\').append(c);
      } else if (c == '\n') {
        literal.append("\\n");
      } else if (c < ' ' || c == 0x7f) {
        // Javac would turn a Unicode escape back into the character before it reads the literal.
        literal.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        literal.append(c);
      }
    }
    return literal.append('"').toString();
  }

  private void append(String code, int margin) {
    int start = 0;
    for (int column = margin; start < code.length(); column = margin + CONTINUATION) {
      int end = endOfLine(code, start, start + WIDTH - column);
      body.append(" ".repeat(column)).append(code.substring(start, end).strip()).append('\n');
      start = end;
    }
  }

  /** The last place to break before {@code limit}, or else the first after it. */
  private static int endOfLine(String code, int start, int limit) {
    if (code.length() <= limit) {
      return code.length();
    }
    int end = start;
    boolean inLiteral = false;
    boolean escaped = false;
    for (int i = start + 1; i < code.length() && (i <= limit || end == start); i++) {
      char last = code.charAt(i - 1);
      inLiteral ^= last == '"' && !escaped;
      escaped = last == '\\' && !escaped;
      char next = code.charAt(i);
      boolean breaks = next == ' ' ? ",=>".indexOf(last) >= 0 : next == '.' && last == ')';
      end = breaks && !inLiteral ? i : end;
    }
    return end == start ? code.length() : end;
  }

  /** Keeps an author's names and reasons intact whatever encoding the build uses. */
  private static String ascii(String text) {
    StringBuilder ascii = new StringBuilder();
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        ascii.append(text, start, i);
        ascii.append(String.format(Locale.ROOT, "\\u%04x", (int) text.charAt(i)));
        start = i + 1;
      }
    }
    return start == 0 ? text : ascii.append(text, start, text.length()).toString();
  }
}
