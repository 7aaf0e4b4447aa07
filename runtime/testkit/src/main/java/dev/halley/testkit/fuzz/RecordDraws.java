package dev.halley.testkit.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Lines of CSV and JSON for a schema, of which some are malformed. */
final class RecordDraws {
  private static final List<DataType> FLAT =
      Stream.of(
              "boolean",
              "byte",
              "short",
              "int",
              "long",
              "float",
              "double",
              "decimal(4,2)",
              "decimal(18,0)",
              "decimal(18,18)",
              "decimal(24,6)",
              "decimal(38,0)",
              "decimal(38,37)",
              "string",
              "string",
              "string",
              "string collate utf8_lcase",
              "date",
              "timestamp",
              "timestamp_ntz")
          .map(DataType::fromDDL)
          .toList();

  private static final List<String> NAMES =
      List.of("a", "b", "A", "long_name_of_a_field", "é", "😀", "x y", "");
  private static final byte[] DAMAGE = "\"\"'\\\\,,;|#{}[]: \t\r\n\0\u001a-+.0eu/".getBytes(UTF_8);

  private final Dice dice;
  private final Map<String, String> options;
  private final Spellings spellings;

  RecordDraws(Dice dice, Map<String, String> options, int rarity) {
    this.dice = dice;
    this.options = options;
    spellings = new Spellings(dice, options, rarity);
  }

  StructType columns(int depth) {
    StructType columns = new StructType();
    do {
      columns = columns.add(dice.pick(NAMES) + columns.size(), type(depth));
    } while (!dice.oneIn(4));
    return columns;
  }

  DataType type(int depth) {
    return switch (depth == 0 ? -1 : dice.nextInt(9)) {
      case 0 -> columns(depth - 1);
      case 1 -> DataTypes.createArrayType(type(depth - 1));
      case 2 -> DataTypes.createMapType(DataTypes.StringType, type(depth - 1));
      default -> dice.pick(FLAT);
    };
  }

  String csv(StructType columns) {
    List<String> fields = new ArrayList<>();
    for (StructField column : columns.fields()) {
      fields.add(
          dice.oneIn(8)
              ? dice.pick(List.of("", options.getOrDefault("nullValue", ""), quoted("")))
              : field(spellings.of(column.dataType())));
    }
    if (spellings.isOdd()) {
      fields = dice.oneIn(2) ? fields.subList(0, dice.nextInt(fields.size())) : fields;
      fields.addAll(Collections.nCopies(dice.nextInt(2), dice.pick(List.of("", "extra"))));
    }
    return String.join(options.getOrDefault("sep", ","), fields);
  }

  private String field(String text) {
    boolean needsQuotes = text.chars().anyMatch(each -> ",;|\t\"'".indexOf(each) >= 0);
    String field = (needsQuotes && !spellings.isOdd()) || dice.oneIn(5) ? quoted(text) : text;
    boolean isTrimmed = options.containsKey("ignoreLeadingWhiteSpace") && dice.oneIn(3);
    return isTrimmed || spellings.isOdd() ? blank() + field + blank() : field;
  }

  private String quoted(String text) {
    String quote = options.getOrDefault("quote", "\"");
    String escape = spellings.isOdd() ? quote : options.getOrDefault("escape", "\\");
    String escaped =
        escape.equals(quote) || escape.isEmpty() ? text : text.replace(escape, escape + escape);
    return quote.isEmpty() ? text : quote + escaped.replace(quote, escape + quote) + quote;
  }

  private String blank() {
    return dice.pick(List.of("", "", "", "", " ", " ", "  ", "\t"));
  }

  String json(DataType wanted) {
    DataType type = spellings.isOdd() ? type(2) : wanted;
    if (spellings.isOdd()) {
      return dice.oneIn(2) ? "null" : several("[", () -> json(type), "]");
    } else if (type instanceof StructType struct) {
      return object(struct);
    } else if (type instanceof ArrayType array) {
      return several("[", () -> member(array.elementType()), "]");
    } else if (type instanceof MapType map) {
      return several("{", () -> string(spellings.words()) + ":" + member(map.valueType()), "}");
    }
    boolean isBare = type instanceof NumericType || type instanceof BooleanType;
    String text = spellings.of(type);
    return isBare != spellings.isOdd() ? text : string(text);
  }

  private String member(DataType type) {
    return blank() + (dice.oneIn(8) ? "null" : json(type)) + blank();
  }

  private String object(StructType struct) {
    List<StructField> fields = new ArrayList<>(List.of(struct.fields()));
    fields.removeIf(field -> dice.oneIn(8));
    if (dice.oneIn(4)) {
      fields.add(DataTypes.createStructField(spellings.words(), type(1), true));
      Collections.shuffle(fields, dice);
    }
    if (spellings.isOdd()) {
      fields.add(dice.pick(List.of(struct.fields())));
    }
    return fields.stream()
        .map(field -> string(field.name()) + blank() + ":" + member(field.dataType()))
        .collect(joining("," + blank(), "{", "}"));
  }

  private String several(String open, Supplier<String> item, String close) {
    return Stream.generate(item).limit(dice.nextInt(4)).collect(joining(",", open, close));
  }

  private String string(String text) {
    char quote = spellings.isOdd() ? '\'' : '"';
    boolean onlyAscii = dice.oneIn(4);
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      if (each < ' ' || (onlyAscii && each > '~')) {
        out.append("\\u%04x".formatted((int) each));
      } else {
        out.append(each == '"' || each == '\\' || each == '/' ? "\\" : "").append(each);
      }
    }
    List<String> escapes =
        List.of(
            "\\n\\t\\b\\f\\r", "\\ud83d", "\\ude00", "\\u0000", "\\uFFFF", "\\'", "\\x", "\\u12");
    return out.append(spellings.isOdd() ? dice.pick(escapes) : "").append(quote).toString();
  }

  /** The line in UTF-8, now and then with a byte more or less, or cut short. */
  byte[] bytesOf(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    while (spellings.isOdd()) {
      int at = dice.nextInt(bytes.length + 1);
      int rest = dice.oneIn(8) ? bytes.length : Math.min(bytes.length, at + dice.nextInt(2));
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      out.write(bytes, 0, at);
      if (!dice.oneIn(3)) {
        out.write(dice.oneIn(6) ? dice.nextInt(256) : DAMAGE[dice.nextInt(DAMAGE.length)]);
      }
      out.write(bytes, rest, bytes.length - rest);
      bytes = out.toByteArray();
    }
    // Spark takes hours to reject a decimal with a long exponent. It drops a decimal's commas.
    return new String(bytes, ISO_8859_1)
        .replaceAll("[eE](?=[-+,]*(\\d,*){5})", "x")
        .getBytes(ISO_8859_1);
  }
}
