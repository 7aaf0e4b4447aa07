package dev.halley.cli.csv;

import com.google.common.base.Throwables;
import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.halley.cli.common.CommandException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.jspecify.annotations.Nullable;

/** One CSV file, less the lines to skip, as Spark's parser splits it. */
final class CsvFile {
  /** The line that tells Excel the separator. */
  private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\1*\\s*");

  private final Path path;
  private final Configuration hadoop;
  private final Charset charset;
  private final BitSet skipped;
  private final Optional<String> separator;

  /**
   * A record, with the number of its first line.
   *
   * @param open whether the file ends inside its quotes
   * @param needsMultiLine whether Spark finds other cells if it reads line by line
   */
  record Row(
      CsvFile file,
      int line,
      int lineBreaks,
      boolean open,
      boolean needsMultiLine,
      List<String> cells) {
    String place() {
      return "line " + line + " of " + file.path.getFileName();
    }

    List<String> filled() {
      return cells.stream().filter(cell -> !cell.trim().isEmpty()).toList();
    }

    boolean isEmpty() {
      return lineBreaks == 0 && cells.stream().allMatch(cell -> cell.trim().isEmpty());
    }
  }

  CsvFile(Path path, Configuration hadoop, Charset charset, BitSet skipLines) throws IOException {
    this.path = path;
    this.hadoop = hadoop;
    this.charset = charset;
    this.skipped = new BitSet();
    Matcher first = SEP_LINE.matcher(line(1));
    this.separator = first.matches() ? Optional.of(first.group(1)) : Optional.empty();
    skipped.set(1, separator.isPresent());
    skipped.or(skipLines);
  }

  Path path() {
    return path;
  }

  /** The separator that a first line such as {@code sep=;} names. */
  Optional<String> separator() {
    return separator;
  }

  void skip(Row row) {
    skipped.set(row.line());
  }

  boolean skipsLines() {
    return !skipped.isEmpty();
  }

  String line(int number) throws IOException {
    try (Lines lines = new Lines()) {
      String line = lines.next();
      while (line != null && lines.number < number) {
        line = lines.next();
      }
      return line == null ? "" : line;
    }
  }

  /** Gives each record to {@code reader}, until it returns false. */
  void read(CSVOptions options, Predicate<Row> reader) throws IOException {
    CsvParserSettings settings = options.asParserSettings();
    settings.setLineSeparatorDetectionEnabled(false);
    settings.getFormat().setLineSeparator("\n");
    settings.setNullValue("");
    settings.setEmptyValue("");
    CsvParser parser = new CsvParser(settings);
    CsvParser lineParser = new CsvParser(settings);
    try (Lines lines = new Lines()) {
      if (options.multiLine()) {
        parser.beginParsing(lines);
      }
      Row row;
      do {
        row =
            options.multiLine()
                ? nextRecord(parser, lineParser, lines, options.quote())
                : nextLine(lineParser, lines);
      } while (row != null && reader.test(row));
    } catch (TextParsingException | IllegalStateException e) {
      // The parser wraps what its input throws.
      for (Throwable cause : Throwables.getCausalChain(e)) {
        if (cause instanceof CommandException named) {
          throw named;
        } else if (cause instanceof IOException unread) {
          throw unread;
        }
      }
      throw e;
    }
  }

  private @Nullable Row nextRecord(
      CsvParser parser, CsvParser lineParser, Lines lines, char quote) {
    String[] cells = parser.parseNext();
    if (cells == null) {
      return null;
    }
    int breaks = 0;
    boolean odd = false;
    for (String cell : cells) {
      odd |= cell.indexOf(quote) >= 0 || cell.contains("\0") || cell.startsWith("\uFEFF");
      for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
        breaks++;
      }
    }
    // Every line has its end, so only an open quote takes a record to the end of the input.
    boolean open = parser.getContext().isStopped();
    int line = Math.toIntExact(parser.getContext().currentLine()) - breaks;
    // On a line of its own, the parser treats a stray quote, a NUL or a byte order mark otherwise.
    boolean differs =
        breaks > 0 || (odd && !Arrays.equals(cells, lineParser.parseLine(lines.recent(line))));
    return new Row(this, line, breaks, open, differs, List.of(cells));
  }

  private @Nullable Row nextLine(CsvParser parser, Lines lines) throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      String[] cells = parser.parseLine(line);
      if (cells != null) {
        return new Row(this, lines.number, 0, false, false, List.of(cells));
      }
    }
    return null;
  }

  /**
   * Whether Spark finds the same records under multiLine, where it takes the first line end for the
   * only kind.
   */
  boolean hasOneKindOfLineEnd(CSVOptions options, int records) throws IOException {
    try (Reader text = open()) {
      int found = 0;
      for (String[] cells : new CsvParser(options.asParserSettings()).iterate(text)) {
        if (cells[cells.length - 1].endsWith("\r")) {
          return false;
        }
        found++;
      }
      return found == records;
    }
  }

  /** Writes the file in UTF-8, with LF, and with the skipped lines left empty. */
  void copyTo(Path target) throws IOException {
    try (Lines lines = new Lines();
        Writer copy = Files.newBufferedWriter(target)) {
      lines.transferTo(copy);
    }
  }

  private BufferedReader open() {
    return new BufferedReader(
        new InputStreamReader(
            CodecStreams.createInputStream(hadoop, new org.apache.hadoop.fs.Path(path.toUri())),
            charset.newDecoder()));
  }

  /** The text, in which each line ends with LF and a skipped one is empty. */
  private final class Lines extends Reader {
    private final BufferedReader text = open();
    private int number;
    private String line = "";
    private String previous = "";
    private int offset;

    @Nullable String next() throws IOException {
      String next;
      try {
        next = text.readLine();
      } catch (CharacterCodingException e) {
        throw e;
      } catch (IOException e) {
        throw new CommandException("cannot read " + path + ": " + e.getMessage(), e);
      }
      if (next == null) {
        return null;
      }
      number++;
      if (skipped.get(number)) {
        return "";
      }
      return number == 1 && next.startsWith("\uFEFF") ? next.substring(1) : next;
    }

    /** The last line read or the one before, since the parser reads one ahead. */
    String recent(int wanted) {
      String ended = wanted == number ? line : previous;
      return ended.substring(0, ended.length() - 1);
    }

    @Override
    public int read(char[] buffer, int start, int length) throws IOException {
      if (offset == line.length()) {
        String next = next();
        if (next == null) {
          return -1;
        }
        previous = line;
        line = next + "\n";
        offset = 0;
      }
      int count = Math.min(length, line.length() - offset);
      line.getChars(offset, offset + count, buffer, start);
      offset += count;
      return count;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }
}
