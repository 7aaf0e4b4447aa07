package dev.halley.cli;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.apache.spark.sql.classic.SparkSession;

/** Reads SQL text with Spark's own lexer and parser. */
final class Statements {
  private Statements() {}

  /** A statement, and the line on which it starts. */
  record Statement(int line, String sql) {}

  /** Splits at the semicolons that are outside strings, names and comments. */
  static List<Statement> split(String script) {
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(script)));
    List<Statement> statements = new ArrayList<>();
    StringBuilder sql = new StringBuilder();
    int line = 0;
    Token token;
    do {
      token = lexer.nextToken();
      if (token.getType() == SqlBaseLexer.SEMICOLON || token.getType() == Token.EOF) {
        if (!sql.isEmpty()) {
          statements.add(new Statement(line, sql.toString().strip()));
        }
        sql.setLength(0);
      } else if (!sql.isEmpty() || token.getChannel() == Token.DEFAULT_CHANNEL) {
        line = sql.isEmpty() ? token.getLine() : line;
        sql.append(token.getText());
      }
    } while (token.getType() != Token.EOF);
    return statements;
  }

  /** Whether a statement only reads. It throws on a syntax error. */
  static boolean isQuery(SparkSession spark, String sql) throws ParseException {
    var parser = spark.sessionState().sqlParser();
    parser.parsePlan(sql);
    try {
      parser.parseQuery(sql);
      return true;
    } catch (ParseException notAQuery) {
      return false;
    }
  }
}
