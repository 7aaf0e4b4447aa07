package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines of CSV and JSON the engine parses itself. The fuzzer compares their values. */
class TextScanTest {
  private static final String COLUMNS = "id INT, name STRING, price DECIMAL(6,2), day DATE";
  private static final String CLEAN =
      """
      id,name,price,day
      1,"Müller, Ann",12.50,2024-02-29
      2,"a ""good"" one",-3,2024-12-01
      3,,0.07,
      """;

  @TempDir Path folder;
  private final Differential sql = Differential.open();

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void filesAsSpreadsheetsAndWindowsSaveThemGiveTheCleanRows() throws IOException {
    Answer clean = csv(CLEAN.getBytes(UTF_8), "", 1).actual();
    assertThat(((Answer.Rows) clean).rows().get(1).toString()).contains("a \"good\" one");
    String windows = CLEAN.replace("\n", "\r\n");
    List<Outcome> saved =
        List.of(
            csv(("\ufeff" + windows).getBytes(UTF_8), "", 1),
            csv(CLEAN.replace("\n", "\r").getBytes(UTF_8), "", 1),
            csv(CLEAN.replace("\n", "\r\r\n").getBytes(UTF_8), "", 1),
            csv(CLEAN.strip().getBytes(UTF_8), "", 1),
            csv(windows.replaceAll(",(?! )", ";").getBytes(UTF_8), ", sep ';'", 1),
            csv(windows.replaceAll(",(?! )", "\t").getBytes(UTF_8), ", sep '\\t'", 1),
            csv(
                CLEAN.replaceAll(",(?! )", ", ").getBytes(UTF_8),
                ", ignoreLeadingWhiteSpace true",
                2),
            csv(
                CLEAN.replaceAll("(\\d{4})-(..)-(..)", "$3.$2.$1").getBytes(UTF_8),
                ", dateFormat 'dd.MM.yyyy'",
                1),
            csv(("#title\n" + CLEAN).getBytes(UTF_8), ", comment '#'", 2),
            csv(windows.getBytes(ISO_8859_1), ", encoding 'ISO-8859-1'", 2));
    saved.forEach(outcome -> assertThat(outcome.actual()).isEqualTo(clean));

    view(
        "csv",
        ("\ufeff" + windows).getBytes(UTF_16LE),
        COLUMNS,
        ", encoding 'UTF-16', multiLine true");
    sql.check("FROM t", Route.spark("only in UTF-8"));
  }

  private Outcome csv(byte[] file, String options, int oddLines) throws IOException {
    view("csv", file, COLUMNS, ", header true, escape '\"'" + options);
    return check("FROM t", oddLines, 0);
  }

  @Test
  void whatSparksTokenizerReadsOddlyIsLeftToIt() throws IOException {
    String lines = "h,h,h\n\"a\\\\\",\",b\",1\n\ufeffc,d,2\n\"e\0\",f,3\nplain,g,4\n";
    view("csv", lines.getBytes(UTF_8), "a STRING, b STRING, n INT", "");
    check("FROM t", 3, 0);
    check("SELECT n FROM t", 4, 0);
    String trimmed = ", ignoreLeadingWhiteSpace true, emptyValue 'none'";
    view(
        "csv",
        "h,h\na, \n ,b\nc,\n".getBytes(UTF_8),
        "a STRING, b STRING",
        ", header true" + trimmed);
    check("FROM t", 2, 0);
    for (String before : List.of("a,\"b\"\n", "a,\t\"b\"\nc,d\n")) {
      view("csv", ("h,h\n" + before + ", \n").getBytes(UTF_8), "a STRING, b STRING", trimmed);
      assertThat(Scans.handedOver(sql.check("FROM t", Route.NATIVE))).isEqualTo(1);
    }
    view(
        "csv",
        "h,h\n ,b\n".getBytes(UTF_8),
        "a STRING, b STRING",
        ", ignoreTrailingWhiteSpace true");
    sql.compare("FROM t", 0).assertAgrees().assertRoute(Route.NATIVE);
  }

  @Test
  void oddRecordsKeepTheirPlacesAndBringTheirErrors() throws IOException {
    String lines = "{\"a\":1}\n{'a':2}\n[{\"a\":3},{\"a\":4}]\n{\"a\":5}\n{\"a\":\n{\"a\":7}";
    view("json", lines.getBytes(UTF_8), "a INT, _corrupt_record STRING", "");
    check("SELECT collect_list(struct(*)) FROM t", 3, 0);
    sql.checkFails(
        "SELECT _corrupt_record FROM t", Route.spark("look invalid"), "UNSUPPORTED_FEATURE");
    view("json", lines.getBytes(UTF_8), "a INT", ", mode 'FAILFAST'");
    sql.checkFails("FROM t", Route.NATIVE, "FAILED_READ_FILE");
    sql.check("FROM t LIMIT 5", Route.NATIVE);
  }

  @Test
  void aFilterNeverFailsOnARecordThatSparksParserDrops() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "{\"a\":1,\"b\":1}\n{\"a\":0,\"b\":0}");
    var records = sql.spark().read().schema("a INT, b INT").json(file.toString());
    records.createOrReplaceTempView("t");
    check("SELECT a FROM t WHERE 1 / a > 0 AND b > 0", 0, 1);
    records.select("*", "_metadata").createOrReplaceTempView("t");
    check("SELECT _metadata FROM t WHERE b > 0 AND 1 / a > 0", 0, 0);
    sql.check(
        "SELECT _metadata FROM t WHERE 1 / a > 0 AND b > 0",
        Route.spark("computes columns between this scan and its filter"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void everyLineIsInOneSplit(String end) throws IOException {
    view(
        "json",
        ("\ufeff{\"a\":1}" + end + end + "{\"a\":22}" + end + "{}" + end).getBytes(UTF_8),
        "a INT",
        "");
    String file = folder.resolve("file").toString();
    sql.spark()
        .read()
        .schema("a INT")
        .json(file)
        .select("a", "_metadata")
        .createOrReplaceTempView("t");
    for (int bytes : new int[] {1, 2, 5}) {
      sql.set("spark.sql.files.maxPartitionBytes", bytes);
      check("SELECT a, _metadata.file_block_start FROM t", 0, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void compressedFilesWideTablesAndLargeValues(String format) {
    String wide =
        IntStream.range(0, 300)
            .mapToObj(i -> "id + " + i + " c" + i)
            .collect(Collectors.joining(", "));
    int first = format.equals("csv") ? 1 : 0;
    Map.of("none", 0, "gzip", 0, "bzip2", 1)
        .forEach(
            (codec, handedOver) -> {
              sql.run(
                  "CREATE TABLE %s USING %s OPTIONS (compression '%1$s') AS SELECT %s, repeat('x', if(id = 7, 900000, id)) s FROM range(0, 400, 1, 1)"
                      .formatted(codec, format, wide));
              check("SELECT sum(hash(*)) FROM " + codec, first - first * handedOver, handedOver);
            });
    sql.run(
        "CREATE TABLE huge USING "
            + format
            + " AS SELECT id, repeat('y', id * 9000000) s FROM range(0, 3, 1, 1)");
    assertThat(Scans.handedOver(sql.check("SELECT id, md5(s) FROM huge", Route.NATIVE)))
        .isEqualTo(1);
  }

  @Test
  void aMissingFileIsSparksToJudge() throws IOException {
    view("csv", CLEAN.getBytes(UTF_8), COLUMNS, "");
    Files.delete(folder.resolve("file"));
    sql.checkFails("FROM t", Route.NATIVE, "FAILED_READ_FILE.FILE_NOT_EXIST");
    sql.set("spark.sql.files.ignoreMissingFiles", true).check("FROM t", Route.NATIVE);
    sql.set("spark.sql.files.ignoreCorruptFiles", true)
        .check("FROM t", Route.spark("ignoreCorruptFiles"));
  }

  @Test
  void otherOptionsAndTypesStayOnSpark() throws IOException {
    Map<String, String> reasons =
        Map.of(
            "multiLine true", "span lines",
            "lineSep '|'", "lineSep",
            "sep '::'", "distinct ASCII",
            "locale 'de-DE'", "locale",
            "unescapedQuoteHandling 'BACK_TO_DELIMITER'", "reads the next",
            "dateFormat 'd MMM yy'", "format of its dates");
    for (Map.Entry<String, String> each : reasons.entrySet()) {
      view("csv", CLEAN.getBytes(UTF_8), COLUMNS, ", " + each.getKey());
      sql.check("FROM t", Route.spark(each.getValue()));
    }
    view("json", "{\"b\":\"AQI=\",\"n\":1}".getBytes(UTF_8), "b BINARY, n INT", "");
    sql.check("FROM t", Route.spark("parses only"));
    check("SELECT n FROM t", 0, 0);
  }

  private void view(String format, byte[] bytes, String columns, String options)
      throws IOException {
    Path file = Files.write(folder.resolve("file"), bytes);
    sql.run(
        "CREATE OR REPLACE TEMP VIEW t (%s) USING %s OPTIONS (path '%s'%s)"
            .formatted(columns, format, file, options));
  }

  private Outcome check(String query, int oddLines, int handedOver) {
    Outcome outcome = sql.check(query, Route.NATIVE);
    assertThat(Scans.total(outcome, "linesParsedBySpark")).isEqualTo(oddLines);
    assertThat(Scans.handedOver(outcome)).isEqualTo(handedOver);
    return outcome;
  }
}
