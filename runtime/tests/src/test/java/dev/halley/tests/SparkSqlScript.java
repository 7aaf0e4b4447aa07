package dev.halley.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One input file of Spark's own SQL tests, with its imports resolved. */
record SparkSqlScript(Map<String, String> settings, List<String> statements) {
  static SparkSqlScript read(Path root, String name) throws IOException {
    SparkSqlScript script = new SparkSqlScript(new LinkedHashMap<>(), new ArrayList<>());
    script.settings.put("spark.sql.ansi.enabled", String.valueOf(!name.startsWith("nonansi/")));
    if (name.startsWith("timestampNTZ/")) {
      script.settings.put("spark.sql.timestampType", "TIMESTAMP_NTZ");
    } else if (name.startsWith("postgreSQL/")) {
      script.settings.put("spark.sql.legacy.interval.enabled", "true");
    }
    script.append(root, name);
    return script;
  }

  private void append(Path root, String name) throws IOException {
    StringBuilder code = new StringBuilder();
    for (String line : Files.readAllLines(root.resolve(name))) {
      String trimmed = line.strip();
      if (trimmed.startsWith("--IMPORT ")) {
        append(root, trimmed.substring("--IMPORT ".length()).strip());
      } else if (trimmed.startsWith("--SET ")) {
        for (String setting : trimmed.substring("--SET ".length()).split(",", -1)) {
          String[] pair = setting.split("=", 2);
          settings.put(pair[0].strip(), pair[1].strip());
        }
      } else if (trimmed.startsWith("--QUERY-DELIMITER-START")) {
        flush(code, "(?<=[^\\\\]);");
      } else if (trimmed.startsWith("--QUERY-DELIMITER-END")) {
        flush(code, ";\\s*\\z");
      } else if (!trimmed.startsWith("--")) {
        code.append(line).append('\n');
      }
    }
    flush(code, "(?<=[^\\\\]);");
  }

  private void flush(StringBuilder code, String separator) {
    for (String statement : code.toString().split(separator, -1)) {
      if (!statement.isBlank()) {
        statements.add(statement.strip());
      }
    }
    code.setLength(0);
  }
}
