package dev.halley.processor.table;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.Filer;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads the kernel manifest, and rejects one against which a check would prove nothing. */
public final class ManifestReader {
  private static final TableFile FILE = new TableFile(Manifest.PATH);
  private static final Set<String> KINDS =
      Set.of("scalar", "aggregate", "window", "generator", "key");
  private static final Set<String> OPEN = Set.of("any", "variadic_any");
  private static final String BOUNDED_DECIMAL = "decimal(..";

  private final String kernel;
  private final Map<String, Set<SqlType>> bounds = new TreeMap<>();

  private ManifestReader(String kernel) {
    this.kernel = kernel;
  }

  public static Manifest load(Filer filer) throws TableException {
    JsonObject manifest = FILE.load(filer);
    Map<String, Manifest.Kernel> kernels = new HashMap<>();
    for (JsonElement json : FILE.list(manifest, "kernels")) {
      Manifest.Kernel kernel = kernel(FILE.object(json));
      if (kernels.put(kernel.name(), kernel) != null) {
        throw FILE.malformed("`" + kernel.name() + "` is listed twice");
      }
    }
    return new Manifest(FILE.string(manifest, "fingerprint"), kernels);
  }

  /**
   * Adds the kernels of the libraries that these names point to. The name of an author's kernel
   * starts with that of a class, whose constants describe it.
   */
  public static Manifest withLibraries(Manifest own, Collection<String> names, Elements elements)
      throws TableException {
    Map<String, Manifest.Kernel> kernels = new HashMap<>(own.kernels());
    for (String name : names) {
      String library = name.substring(0, Math.max(0, name.lastIndexOf('.')));
      TypeElement described =
          library.isEmpty() ? null : elements.getTypeElement(library + ".Manifest");
      if (described != null && !kernels.containsKey(name)) {
        try {
          addAll(library, described, kernels);
        } catch (TableException e) {
          throw new TableException(library, e.predicate());
        }
      }
    }
    return new Manifest(own.fingerprint(), kernels);
  }

  private static void addAll(
      String library, TypeElement described, Map<String, Manifest.Kernel> kernels)
      throws TableException {
    for (VariableElement field : ElementFilter.fieldsIn(described.getEnclosedElements())) {
      if (field.getConstantValue() instanceof String json
          && !field.getSimpleName().contentEquals("fingerprint")) {
        Manifest.Kernel kernel = kernel(FILE.parse(json));
        if (!kernel.name().matches(java.util.regex.Pattern.quote(library) + "\\.\\w+")) {
          throw FILE.malformed("`" + kernel.name() + "` is not a name of its own");
        }
        kernels.put(kernel.name(), kernel);
      }
    }
  }

  private static Manifest.Kernel kernel(JsonObject json) throws TableException {
    String name = FILE.string(json, "name");
    String kind = FILE.string(json, "kind");
    if (!KINDS.contains(kind)) {
      throw FILE.malformed("`" + kind + "` is not a kind of kernel");
    }
    List<Row> rows = new ArrayList<>();
    for (JsonElement row : FILE.list(json, "rows")) {
      rows.add(new ManifestReader(name).row(FILE.object(row)));
    }
    return new Manifest.Kernel(name, kind, rows);
  }

  private Row row(JsonObject json) throws TableException {
    JsonObject variables = FILE.object(FILE.member(json, "variables"));
    for (String variable : variables.keySet()) {
      List<String> bound = FILE.strings(variables, variable);
      if (bound.isEmpty() || bound.stream().anyMatch(OPEN::contains)) {
        throw open();
      }
      bounds.put(variable, FILE.tokens(variables, variable));
    }
    Set<EvalMode> modes = EnumSet.noneOf(EvalMode.class);
    for (String mode : FILE.strings(json, "modes")) {
      modes.add(constant(EvalMode.class, mode));
    }
    Pattern result = pattern(FILE.string(json, "result"));
    return new Row(
        kernel, bounds, slots(json, "arguments"), slots(json, "repeated"), result, modes);
  }

  private List<Row.Slot> slots(JsonObject row, String name) throws TableException {
    List<Row.Slot> slots = new ArrayList<>();
    for (JsonElement json : FILE.list(row, name)) {
      JsonObject slot = FILE.object(json);
      Shape shape = constant(Shape.class, FILE.string(slot, "shape"));
      slots.add(
          new Row.Slot(
              pattern(FILE.string(slot, "type")),
              shape,
              optional(slot, "name"),
              optional(slot, "encoding")));
    }
    return slots;
  }

  private static String optional(JsonObject slot, String name) throws TableException {
    return slot.has(name) ? FILE.string(slot, name) : "";
  }

  private Pattern pattern(String written) throws TableException {
    String text = written.strip();
    if (bounds.containsKey(text)) {
      return new Pattern.Variable(text);
    }
    if (OPEN.contains(text) || (!text.isEmpty() && Character.isUpperCase(text.charAt(0)))) {
      throw open();
    }
    if (text.startsWith(BOUNDED_DECIMAL) && text.matches(".{10}\\d{1,2}\\)")) {
      int digits = Integer.parseInt(text.substring(BOUNDED_DECIMAL.length(), text.length() - 1));
      return new Pattern.Named(SqlType.DECIMAL, digits, List.of());
    }
    int bracket = text.indexOf('<');
    if (bracket < 0 || !text.endsWith(">")) {
      return new Pattern.Named(FILE.token(text), TypeSet.MAX_PRECISION, List.of());
    }
    SqlType token = FILE.token(text.substring(0, bracket));
    List<Pattern> members = members(text.substring(bracket + 1, text.length() - 1));
    boolean fits = members.size() == (token == SqlType.MAP ? 2 : 1);
    if (!fits || (token != SqlType.MAP && token != SqlType.ARRAY)) {
      throw FILE.malformed("`" + text + "` is not a type");
    }
    return new Pattern.Named(token, TypeSet.MAX_PRECISION, members);
  }

  private List<Pattern> members(String text) throws TableException {
    List<Pattern> members = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += c == '<' ? 1 : c == '>' ? -1 : 0;
      if (c == ',' && depth == 0) {
        members.add(pattern(text.substring(start, i)));
        start = i + 1;
      }
    }
    members.add(pattern(text.substring(start)));
    return members;
  }

  private TableException open() {
    return FILE.fault(
        "gives `" + kernel + "` an open signature, which would accept any declaration");
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String spelling)
      throws TableException {
    try {
      return Enum.valueOf(type, spelling.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw FILE.malformed("`" + spelling + "` is no " + type.getSimpleName());
    }
  }
}
