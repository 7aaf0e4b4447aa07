package dev.halley.testkit;

import dev.halley.version.SparkVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file of SQL statements, each of which ends with a semicolon at the end of a line. Comment lines
 * above a statement may direct the test:
 *
 * <pre>
 * -- matrix: spark.sql.ansi.enabled=true,false   (at the top: runs the file once for each value)
 * -- route: dispatched(conv), fails: ARITHMETIC_OVERFLOW
 * -- spark: 4.1-4.2                              (only on these versions; either end may be open)
 * -- tolerance: 1e-12                            (for floating-point sums whose order is free)
 * </pre>
 *
 * <p>Statements that are no queries run on Spark, but for a write with a route. A file with such a
 * write first runs all on Spark, and its writes and queries must then give the same answers again.
 *
 * @param matrix every combination of settings under which the file runs
 */
public record SqlFile(Path path, List<Map<String, String>> matrix, List<Statement> statements) {
  private static final Pattern DIRECTIVE =
      Pattern.compile("--\\s*(route|matrix|tolerance|spark)(?::|\\s*$|\\s+(?=\\d))\\s*(.*)");
  private static final Pattern FAILS = Pattern.compile("(.*),\\s*fails:\\s*(\\S+)");
  private static final Pattern VERSIONS = Pattern.compile("(\\d\\.\\d)?-(\\d\\.\\d)?");
  private static final Pattern QUERY =
      Pattern.compile("(?is)(\\(|(SELECT|WITH|VALUES|FROM|TABLE)\\b).*");
  private static final Pattern WRITE =
      Pattern.compile("(?is)(INSERT|UPDATE|DELETE|MERGE|OPTIMIZE|CREATE)\\b.*");
  private static final double DEFAULT_TOLERANCE = 1e-9;

  /**
   * One statement.
   *
   * @param route where it must run; null if it only prepares the test
   * @param fails the error condition that it must raise, if any
   */
  public record Statement(
      int line, String sql, @Nullable Route route, @Nullable String fails, double tolerance) {
    /** Runs the statement, and checks it if it is a query. */
    public void run(Differential session) {
      if (route == null) {
        session.run(sql);
      } else {
        check(session.compare(sql, tolerance), route);
      }
    }

    /** The same after writes on Halley, given what it answered after those on Spark. */
    private void run(Differential session, @Nullable Answer earlier) {
      if (route == null || earlier == null) {
        run(session);
      } else if (isWrite()) {
        check(session.write(sql, earlier), route);
      } else {
        Outcome outcome = check(session.compare(sql, tolerance), route);
        session.judge(outcome.query(), earlier, outcome.expected()).assertAgrees();
      }
    }

    private Outcome check(Outcome outcome, Route wanted) {
      return (fails == null
              ? outcome.assertAgrees().assertSucceeded()
              : outcome.assertFailed(fails).assertAgrees())
          .assertRoute(wanted);
    }

    /** Whether it is a write with a route. */
    public boolean isWrite() {
      return route != null && WRITE.matcher(sql).matches();
    }
  }

  public static SqlFile read(Path path) throws IOException {
    List<Map<String, String>> matrix = List.of(Map.of());
    List<Statement> statements = new ArrayList<>();
    Map<String, String> directives = new LinkedHashMap<>();
    List<String> pending = new ArrayList<>();
    int number = 0;
    boolean hasQuery = false;
    try {
      for (String line : Files.readAllLines(path)) {
        number++;
        String text = line.strip();
        Matcher directive = DIRECTIVE.matcher(text);
        if (directive.matches() && directive.group(1).equals("matrix")) {
          matrix = cross(matrix, directive.group(2));
        } else if (directive.matches()) {
          require(pending.isEmpty(), "the statement above does not end with a semicolon");
          require(
              directives.put(directive.group(1), directive.group(2)) == null,
              "a directive is repeated");
        } else if (!pending.isEmpty() || !(text.isEmpty() || text.startsWith("--"))) {
          pending.add(line);
          if (text.endsWith(";") && !text.startsWith("--")) {
            boolean applies = includesThisSpark(directives.remove("spark"));
            Statement statement =
                statement(number - pending.size() + 1, String.join("\n", pending), directives);
            hasQuery |= statement.route() != null;
            if (applies) {
              statements.add(statement);
            }
            pending.clear();
            directives.clear();
          }
        }
      }
      require(pending.isEmpty(), "the last statement does not end with a semicolon");
      require(hasQuery, "the file has no query");
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(path + ":" + number + ": " + e.getMessage(), e);
    }
    return new SqlFile(path, matrix, statements);
  }

  private static boolean includesThisSpark(@Nullable String range) {
    Matcher ends =
        VERSIONS.matcher(range == null ? "-" : range.contains("-") ? range : range + "-" + range);
    require(ends.matches(), "versions look like 4.0, 4.1-, -4.2 or 4.1-4.2");
    String running = SparkVersion.running().toString();
    return (ends.group(1) == null || ends.group(1).compareTo(running) <= 0)
        && (ends.group(2) == null || ends.group(2).compareTo(running) >= 0);
  }

  private static Statement statement(int line, String text, Map<String, String> directives) {
    String sql = text.substring(0, text.lastIndexOf(';')).strip();
    String route = directives.get("route");
    if (!QUERY.matcher(sql).matches() && (route == null || !WRITE.matcher(sql).matches())) {
      require(directives.isEmpty(), "only a query or a write takes a route");
      return new Statement(line, sql, null, null, 0);
    } else if (route == null) {
      throw new IllegalArgumentException("a query needs a '-- route:' line above it");
    }
    String given = directives.getOrDefault("tolerance", "0");
    double tolerance = given.isEmpty() ? DEFAULT_TOLERANCE : Double.parseDouble(given);
    Matcher fails = FAILS.matcher(route);
    return fails.matches()
        ? new Statement(line, sql, Route.parse(fails.group(1)), fails.group(2), tolerance)
        : new Statement(line, sql, Route.parse(route), null, tolerance);
  }

  private static List<Map<String, String>> cross(List<Map<String, String>> matrix, String axis) {
    String[] parts = axis.split("=", 2);
    require(parts.length == 2, "a matrix looks like key=a,b");
    List<Map<String, String>> crossed = new ArrayList<>();
    for (Map<String, String> settings : matrix) {
      for (String value : parts[1].split(",", -1)) {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(parts[0].strip(), value.strip());
        crossed.add(more);
      }
    }
    return crossed;
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }

  /**
   * Runs the file in a clean session. A query that fails does not stop the others; one error then
   * lists them all.
   */
  public void run(Map<String, String> settings) {
    List<String> problems = new ArrayList<>();
    Throwable firstCause = null;
    Map<Statement, Answer> earlier =
        statements.stream().anyMatch(Statement::isWrite) ? answersOfSpark(settings) : Map.of();
    try (Differential session = Differential.open()) {
      settings.forEach(session::set);
      for (Statement statement : statements) {
        try {
          statement.run(session, earlier.get(statement));
        } catch (AssertionError | Exception e) {
          problems.add(
              "%s:%d %s\n%s\n%s"
                  .formatted(
                      path.getFileName(),
                      statement.line(),
                      settings.isEmpty() ? "" : settings,
                      statement.sql(),
                      e instanceof AssertionError ? e.getMessage() : e));
          firstCause = firstCause == null ? e.getCause() : firstCause;
          if (statement.route() == null) {
            break;
          }
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new AssertionError(
          problems.size() + " failed\n\n" + String.join("\n", problems), firstCause);
    }
  }

  private Map<Statement, Answer> answersOfSpark(Map<String, String> settings) {
    Map<Statement, Answer> answers = new HashMap<>();
    try (Differential session = Differential.open()) {
      settings.forEach(session::set);
      for (Statement statement : statements) {
        if (statement.route() == null) {
          statement.run(session);
        } else {
          Answer answer = session.answerOfSpark(statement.sql());
          if (answer instanceof Answer.Failure error && statement.fails() == null) {
            throw new AssertionError(statement.sql() + " fails on Spark too", error.error());
          }
          answers.put(statement, answer);
        }
      }
    }
    return answers;
  }
}
