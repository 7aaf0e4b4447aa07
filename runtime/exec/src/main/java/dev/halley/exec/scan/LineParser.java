package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.csv.CSVExprUtils;
import org.apache.spark.sql.catalyst.csv.CSVHeaderChecker;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.json.CreateJacksonParser;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JacksonParser;
import org.apache.spark.sql.catalyst.util.FailureSafeParser;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** Spark's own parser of CSV or JSON, for any of one split's lines, in their order. */
interface LineParser {
  /** The line's rows, each valid until the next. */
  Iterator<InternalRow> parse(Text line);

  /** Passes over a line whose rows have been given already. */
  default void skip(Text line) {}

  /** Whether the line's rows depend on the line before it, which this parser may not have seen. */
  default boolean needsLineBefore(Text line) {
    return false;
  }

  interface Factory extends Serializable {
    LineParser of(PartitionedFile file);
  }

  static Factory csv(StructType stored, StructType read, Seq<Filter> filters, CSVOptions options) {
    String corrupt = options.columnNameOfCorruptRecord();
    List<Filter> pushed =
        Scala.list(filters).stream()
            .filter(filter -> !List.of(filter.references()).contains(corrupt))
            .toList();
    StructType parsed = without(corrupt, read);
    StructType all = without(corrupt, stored);
    StructType header = options.isColumnPruningEnabled(read) ? parsed : all;
    return file ->
        new Csv(
            new UnivocityParser(all, parsed, options, Scala.seq(pushed)),
            new CSVHeaderChecker(header, options, "CSV file: " + file.urlEncodedPath(), true),
            read,
            file.start() == 0 && options.headerFlag());
  }

  static Factory json(StructType read, Seq<Filter> filters, JSONOptions options) {
    String corrupt = options.columnNameOfCorruptRecord();
    Option<String> encoding = options.encoding();
    return file -> {
      JacksonParser parser = new JacksonParser(without(corrupt, read), options, true, filters);
      return new FailureSafeParser<Text>(
              line ->
                  parser.parse(
                      line,
                      (jackson, text) ->
                          encoding.isEmpty()
                              ? CreateJacksonParser.text(jackson, text)
                              : CreateJacksonParser.text(encoding.get(), jackson, text),
                      text -> UTF8String.fromBytes(text.getBytes(), 0, text.getLength())),
              options.parseMode(),
              read,
              corrupt)
          ::parse;
    };
  }

  private static StructType without(String name, StructType columns) {
    return new StructType(
        Scala.list(columns).stream()
            .filter(field -> !field.name().equals(name))
            .toArray(StructField[]::new));
  }

  final class Csv implements LineParser {
    private final UnivocityParser parser;
    private final CSVHeaderChecker header;
    private final FailureSafeParser<String> records;
    private final Charset charset;
    private boolean awaitsHeader;

    private Csv(
        UnivocityParser parser, CSVHeaderChecker header, StructType read, boolean awaitsHeader) {
      this.parser = parser;
      this.header = header;
      this.awaitsHeader = awaitsHeader;
      CSVOptions options = parser.options();
      charset = Charset.forName(options.charset());
      records =
          new FailureSafeParser<>(
              line -> parser.parse().apply(line).toList(),
              options.parseMode(),
              read,
              options.columnNameOfCorruptRecord());
    }

    @Override
    public Iterator<InternalRow> parse(Text line) {
      Iterator<String> record = unlessSkipped(line);
      if (awaitsHeader && record.hasNext()) {
        awaitsHeader = false;
        header.checkHeaderColumnNames(record, parser.tokenizer());
      }
      return record.hasNext() ? records.parse(record.next()) : Iterator.<InternalRow>empty();
    }

    /** The tokenizer keeps state from line to line, so it gets all those that it would have. */
    @Override
    public void skip(Text line) {
      Iterator<String> record = unlessSkipped(line);
      if (record.hasNext()) {
        parser.tokenizer().parseLine(record.next());
        awaitsHeader = false;
      }
    }

    /**
     * In a line with no values, trimmed blanks at the end count as a quoted empty field if the line
     * before it ended in a quote.
     */
    @Override
    public boolean needsLineBefore(Text line) {
      CSVOptions options = parser.options();
      byte[] bytes = line.getBytes();
      int last = line.getLength() - 1;
      return options.ignoreLeadingWhiteSpaceInRead()
          && last >= 0
          && isBlank(bytes[last])
          && IntStream.range(0, last)
              .allMatch(i -> isBlank(bytes[i]) || bytes[i] == options.delimiter().charAt(0))
          && unlessSkipped(line).hasNext();
    }

    private static boolean isBlank(byte character) {
      return character >= 0 && character <= ' ';
    }

    private Iterator<String> unlessSkipped(Text line) {
      String text = new String(line.getBytes(), 0, line.getLength(), charset);
      return CSVExprUtils.filterCommentAndEmpty(Iterator.single(text), parser.options());
    }
  }
}
