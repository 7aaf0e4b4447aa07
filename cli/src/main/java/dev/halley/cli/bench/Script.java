package dev.halley.cli.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements that make a benchmark's own tables, and the text of its queries by name. */
record Script(List<String> statements, Map<String, String> queries) {
  /** Reads one statement a line. A comment of one word names the query below it. */
  static Script parse(String text) {
    Script script = new Script(new ArrayList<>(), new LinkedHashMap<>());
    String name = "";
    for (String line : text.lines().map(String::strip).filter(each -> !each.isEmpty()).toList()) {
      if (line.startsWith("--")) {
        name = line.matches("-- \\S+") ? line.substring("-- ".length()) : name;
      } else if (name.isEmpty()) {
        script.statements().add(line);
      } else {
        script.queries().put(name, line);
        name = "";
      }
    }
    return script;
  }
}
