package dev.halley.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CSV files as people and spreadsheets save them. All the commands share one Spark. */
class CsvTableTest {
  private static final String CLEAN = "city,n\nOslo,2\n\"Köln, \"\"K\"\"\",3\n";
  private static final String ROWS = "|Oslo|2|\n|Köln, \"K\"|3|\n+";
  private static final String NATIVE = "(?m)native.*Scan csv";

  @TempDir Path folder;
  private Path table = Path.of("");

  @AfterAll
  static void stopSpark() {
    SparkSession.active().stop();
  }

  private void file(String content) throws IOException {
    file("t.csv", content);
  }

  private void file(String name, String content) throws IOException {
    table = folder.resolve(name);
    Files.createDirectories(table.getParent());
    Files.writeString(table, content);
  }

  /** Selects the whole table, and returns what is printed, less the padding of the cells. */
  private String sql(int status, String... options) {
    List<String> args = new ArrayList<>(List.of("sql", "--runs=1", "--table=t=" + table));
    for (String option : options) {
      args.add(option.startsWith("--") ? option : "--option=t." + option);
    }
    args.add("SELECT * FROM t");
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    int actual =
        Halley.commandLine().setOut(both).setErr(both).execute(args.toArray(String[]::new));
    assertWithMessage("%s", text).that(actual).isEqualTo(status);
    return text.toString().replaceAll(" +\\|", "|");
  }

  private void assertClean(String... options) {
    String text = sql(0, options);
    assertThat(text).startsWith("t: city string, n int\n\n");
    assertThat(text).contains(ROWS);
    assertThat(text).containsMatch(NATIVE);
  }

  @Test
  void ordinaryFilesTakeTheNativeScan() throws IOException {
    file(CLEAN);
    assertClean();
    file("\uFEFFcity,n\nOslo,2\r\n\r\n\"Köln, \"\"K\"\"\",3\r");
    assertClean();
  }

  @Test
  void lineBreaksInValuesAreKept() throws IOException {
    file("a,b\n1,\"x\r\ny\"\n2,z\n");
    String text = sql(0);
    assertThat(text).contains("|1|x\\r\\ny|\n|2|z|");
    assertThat(text).doesNotContainMatch(NATIVE);
    file("t [1].csv", "a,b\n1,\"x\ny\"\n");
    assertThat(sql(0)).contains("|1|x\\ny|");
    file("a,b\n\"x\ny\",z\r\nv,w\r\n");
    assertThat(sql(0)).contains("|x\\ny|z|\n|v|w|");
  }

  @Test
  void whatSparkReadsOtherwiseLineByLineKeepsItsValue() throws IOException {
    file("a,b\n1,\"x\" y\"\n2,z\n");
    assertThat(sql(0)).contains("|1|\"x\" y\"|");
    file("a\nx\n  \n\"\"\n");
    assertThat(sql(0)).contains("(3 rows)");
    file("a,b\n1,2\na,b\n");
    String text = sql(0);
    assertThat(text).contains("|1|2|\n|a|b|");
    assertThat(text).containsMatch("line 3 of t.csv repeats the header.*--option t.skipLines=3");
  }

  @Test
  void aTitleIsNamedAndCanBeSkipped() throws IOException {
    for (String title : List.of("Sales\n\n", "Sales,\n,\n", "Sales\nBy Ada\n")) {
      file(title + CLEAN);
      assertThat(sql(1))
          .containsMatch("header is line 3, \"city,n\", add --option t.skipLines=1-2;");
    }
    assertThat(sql(1, "--schema=t=city STRING, n INT")).contains("t.skipLines=1-2");
    assertClean("skipLines=1-2");
    file("Sales\n" + CLEAN + "End of report\n");
    assertThat(sql(1, "skipLines=1"))
        .containsMatch("(?s)line 5 of t.csv has 1 field.*skipLines=1,5");
    assertClean("skipLines=1,5");
  }

  @Test
  void aHeaderMayLackNames() throws IOException {
    file(",a\nx,y\n");
    assertThat(sql(0)).startsWith("t: _c0 string, a string\n\n");
    file("a,,\nx,y,z\n");
    assertThat(sql(1)).contains("if not, add --option t.header=true");
    assertThat(sql(0, "header=true")).contains("|x|y|z|");
  }

  @Test
  void aSepLineGivesTheSeparator() throws IOException {
    file("\uFEFFsep=;\r\ncity;n\r\nOslo;2\r\n\"Köln, \"\"K\"\"\";3\r\n");
    assertClean();
  }

  @Test
  void spacesAroundNamesAndSeparatorsAreDropped() throws IOException {
    file("city, n\nOslo, 2\n\"Köln, \"\"K\"\"\", \"3\"\n");
    assertClean();
    file(CLEAN.replace("city,n", "\" city\",n\u00A0"));
    assertClean();
    file(CLEAN.replace("Oslo", " Oslo "));
    assertThat(sql(0)).containsMatch("\" Oslo \" in column city.*t.ignoreLeadingWhiteSpace=true");
    assertClean("ignoreLeadingWhiteSpace=true", "ignoreTrailingWhiteSpace=true");
  }

  @Test
  void emptyRowsAreLeftOut() throws IOException {
    file(CLEAN + ",\n  \n\"\",\"\"\n");
    String text = sql(0);
    assertThat(text).containsMatch("left out 2 empty rows.*--option t.skipEmptyRows=false");
    assertThat(text).contains(ROWS);
    assertThat(sql(0, "skipEmptyRows=false")).contains("|3|\n|NULL|NULL|\n|NULL|NULL|\n+");
  }

  @Test
  void aTotalOrAStrayValueGetsANote() throws IOException {
    file(CLEAN + "Total,5\n");
    assertThat(sql(0)).containsMatch("line 4 of t.csv looks like a total.*t.skipLines=4");
    file("n,price,zip\n1,$2,01234\nn/a,$3,5\n");
    String text = sql(0);
    assertThat(text).containsMatch("line 3 of t.csv has \"n/a\" in column n.*t.nullValue=n/a");
    assertThat(text).contains("\"$2\" in column price, so the column is text");
    assertThat(text).contains("\"01234\" in column zip, which loses its zeros");
    assertThat(sql(0, "nullValue=n/a")).startsWith("t: n int");
  }

  @Test
  void datesStayTextUntilTheirFormatIsNamed() throws IOException {
    file("a,b,c\n01/02/2024,13/02/2024,1.2.2024 9:30\n");
    String text = sql(0);
    assertThat(text).contains("|01/02/2024|13/02/2024|");
    assertThat(text)
        .containsMatch("column a.*dateFormat=d/M/yyyy or --option t.dateFormat=M/d/yyyy\n");
    assertThat(text).containsMatch("column b.*add --option t.dateFormat=d/M/yyyy\n");
    assertThat(text).containsMatch("column c.*--option 't.timestampFormat=d.M.yyyy H:mm'\n");
    text = sql(0, "dateFormat=d/M/yyyy", "timestampFormat=d.M.yyyy H:mm");
    assertThat(text).contains("|2024-02-01|2024-02-13|2024-02-01 09:30:00|");
    assertThat(text).doesNotContain("Note");
  }

  @Test
  void numbersNeedTheirLocale() throws IOException {
    file("a;b\n1.234,5;1.234\n-2,25;7\n");
    assertThat(sql(0, "sep=;"))
        .containsMatch("\"1.234,5\" in column a.*add --option t.locale=de-DE\n");
    assertThat(sql(0, "sep=;", "locale=de-DE")).contains("|1234.50|1234|\n|-2.25|7|");
    assertThat(sql(1, "sep=;", "--schema=t=a DECIMAL(9,2), b STRING"))
        .containsMatch("would read without its \",\".*t.locale=de-DE");
    file("a\n\"1,234\"\n");
    assertThat(sql(0)).contains("--option t.locale=en-US or --option t.locale=de-DE");
    assertThat(sql(0, "locale=en-US")).contains("|1234|");
    assertThat(sql(0, "locale=de-DE")).contains("|1.234|");
    file("a;b\n2,5;1\u00A0234,5\n");
    assertThat(sql(0, "sep=;"))
        .containsMatch("column a.*t.locale=cs-CZ\n.*column b.*t.locale=cs-CZ\n");
    assertThat(sql(0, "sep=;", "locale=cs-CZ")).contains("|2.5|1234.5|");
  }

  @Test
  void anotherEncodingMustBeNamed() throws IOException {
    table = folder.resolve("t.csv");
    for (Charset charset : List.of(Charset.forName("windows-1252"), UTF_16, UTF_16LE)) {
      Files.writeString(table, CLEAN, charset);
      assertThat(sql(1)).containsMatch("not UTF-8.*--option t.encoding=");
      assertClean("encoding=" + charset);
    }
    Files.writeString(table, "a,b\n1,2\n", UTF_16LE);
    assertThat(sql(1)).contains("not UTF-8");
  }

  @Test
  void aFolderKeepsItsPartitionsWhenLinesAreSkipped() throws IOException {
    file("t/k=1/a.csv", "Title\na,b\n1,x\n");
    Path packed = Files.createDirectory(folder.resolve("t/k=2")).resolve("b c.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write("Title\na,c\n2,y\n".getBytes(UTF_8));
    }
    table = folder.resolve("t");
    assertThat(sql(1)).contains("t.skipLines=1 (it applies to every file)");
    String text = sql(0, "skipLines=1");
    assertThat(text).contains("|1|x|1|");
    assertThat(text).contains("|2|y|2|");
    assertThat(text).contains("line 2 of b c.csv.gz is \"a,c\", but line 2 of a.csv is \"a,b\"");
  }

  @Test
  void aDamagedFileCanBeIgnored() throws IOException {
    file("t/a.csv", CLEAN);
    file("t/b.csv.gz", "cut");
    table = folder.resolve("t");
    assertThat(sql(1)).contains("b.csv.gz");
    assertThat(sql(0, "ignoreCorruptFiles=true", "--schema=t=city STRING, n INT")).contains(ROWS);
  }

  @Test
  void badInputIsNamed() throws IOException {
    file("a,b\n1,\"x\ny\"\n\n2,3,4\n5,6\n");
    assertThat(sql(1)).contains("line 5 of t.csv has 3 fields, but line 1 has 2: \"2,3,4\"");
    assertThat(sql(0, "mode=PERMISSIVE")).contains("|2|3|\n|5|6|");
    assertThat(sql(1, "skipLines=3-1")).contains("skipLines takes line numbers");
    assertThat(sql(1, "skipLines=two")).contains("not \"two\"");
    assertThat(sql(1, "skipLines=1", "lineSep=~")).contains("does not work with lineSep");
    assertThat(sql(1, "skipEmptyRows=yes")).contains("true or false");
    assertThat(sql(1, "encoding=ANSI")).contains("no encoding named \"ANSI\"");
    file("a,b\n1,x\n2,\"y\n3,z\n");
    assertThat(sql(1)).containsMatch("line 3 of t.csv opens a quote.*t.multiLine=false");
    assertThat(sql(0, "multiLine=false")).contains("|2|y|\n|3|z|");
    file("");
    assertThat(sql(1)).contains("found no columns");
  }
}
