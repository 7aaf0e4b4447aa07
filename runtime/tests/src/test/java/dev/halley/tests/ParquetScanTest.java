package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.nio.file.Path;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files, row groups and pages the engine reads, and that it reads them itself. */
class ParquetScanTest {
  private static final String ROWS =
      """
      SELECT id, CAST(id % 7 AS INT) AS small, IF(id % 5 = 0, NULL, id % 3 = 0) AS flag,
        IF(id % 11 = 0, NULL, concat('a longer string ', lpad(id, 5, '0'))) AS text,
        IF(id % 4 = 0, NULL, concat('tag', id % 9)) AS tag, CAST(id / 8 AS DOUBLE) AS real,
        CAST(id / 100 AS DECIMAL(12, 2)) AS price, CAST(-id AS DECIMAL(30, 4)) AS wide,
        timestamp_seconds(id * 1000) AS at,
        IF(id % 13 = 0, NULL, transform(sequence(0, id % 4), n -> named_struct('n', n, 'm', map(n, IF(n = 1, NULL, 'v'))))) AS items
      FROM range(0, 3000, 1, 1)""";

  private final Differential sql = Differential.open();

  @AfterEach
  void close() {
    sql.close();
  }

  @ParameterizedTest
  @CsvSource({"snappy, v1", "zstd, v2", "gzip, v1", "lz4, v1", "lz4_raw, v2", "none, v1"})
  void readsEachCodecAndEncodingAcrossPagesAndSplits(String codec, String version) {
    create("compression '" + codec + "', `parquet.writer.version` '" + version + "'");
    sql.set("spark.sql.files.maxPartitionBytes", 20_000).set("spark.halley.batchSize", 173);

    Outcome all = readNatively("SELECT *, _metadata.row_index, _metadata.file_block_start FROM t");
    assertThat(Scans.total(all, "rowGroupsRead")).isEqualTo(3);
    readNatively("SELECT * FROM t WHERE tag IN ('tag1', 'tag2') AND small < 3 AND real > small");
  }

  @Test
  void skipsRowGroupsAndPagesByTheirStatistics() {
    create("compression 'snappy'");
    sql.set("spark.halley.batchSize", 64);
    for (String filter :
        new String[] {
          "id = 1500",
          "1400 < id AND 1600 >= id",
          "id IN (1001, 1999, NULL)",
          "price BETWEEN 11 AND 12.5",
          "wide = -1500",
          "text LIKE 'a longer string 015%'",
          "id = 1010 OR text = 'a longer string 01900'",
          "id = (SELECT max(id) FROM range(1501))",
          "real < 10"
        }) {
      Outcome outcome = readNatively("SELECT * FROM t WHERE " + filter);
      assertWithMessage(filter).that(Scans.total(outcome, "rowGroupsPruned")).isEqualTo(2);
      assertWithMessage(filter).that(Scans.total(outcome, "numOutputRows")).isAtMost(400);
    }
    readNatively("SELECT id FROM t WHERE tag IS NULL AND flag IS NOT NULL");
    sql.set("spark.sql.parquet.filterPushdown", false);
    assertThat(Scans.total(readNatively("SELECT * FROM t WHERE id = 9"), "numOutputRows"))
        .isEqualTo(3000);
  }

  @Test
  void sparkResumesAtTheFirstRowThatNeedsItsCalendar() {
    sql.set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
        .set("spark.halley.batchSize", 100);
    sql.run(
        """
        CREATE TABLE t USING parquet PARTITIONED BY (p)
        OPTIONS (`parquet.page.row.count.limit` 100, `parquet.enable.dictionary` false) AS
        SELECT id, IF(id = 650, DATE '1000-01-01', DATE '2000-01-01') AS day, 'x' AS p FROM range(0, 1000, 1, 1)""");

    readNatively("SELECT * FROM t WHERE id < 500");
    for (String query :
        new String[] {
          "SELECT *, _metadata.file_name FROM t",
          "SELECT day, _metadata.row_index FROM t WHERE id >= 250 AND id <> 700"
        }) {
      assertThat(Scans.handedOver(sql.check(query, Route.ACCELERATED))).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"})
  void readsOldCalendarsItselfFromTheDayOnWhichTheyAgree(String stored) {
    sql.set("spark.sql.parquet.outputTimestampType", stored)
        .set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
        .set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY")
        .set("spark.sql.session.timeZone", "Europe/Amsterdam")
        .run(
            """
            CREATE TABLE t USING parquet AS SELECT DATE '1582-10-15' AS first_day,
              DATE '1582-10-04' AS earlier_day, TIMESTAMP '1900-01-01 00:00:00Z' AS first_instant,
              TIMESTAMP '1899-12-31 23:59:59.999Z' AS earlier_instant""");

    readNatively("SELECT first_day, first_instant FROM t");
    assertThat(Scans.handedOver(sql.check("SELECT earlier_day FROM t", Route.NATIVE))).isEqualTo(1);
    assertThat(Scans.handedOver(sql.check("SELECT earlier_instant FROM t", Route.NATIVE)))
        .isEqualTo(1);
  }

  @Test
  void widensTypesAsSparkDoes(@TempDir Path folder) {
    sql.run(
        """
        INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT -1Y AS a, -2 AS b, -3 AS c, 0.1F AS d,
          -1.25BD AS e, -1.25BD AS f, -4L AS g, DATE '1969-01-01' AS h, array(5) AS i"""
            .formatted(folder));
    String wider =
        "a INT, b BIGINT, c DOUBLE, d DOUBLE, e DECIMAL(12, 4), f DECIMAL(30, 10), g DECIMAL(22, 2), h TIMESTAMP_NTZ, i ARRAY<BIGINT>";
    sql.run(
        "CREATE TABLE wider (" + wider + ") USING parquet LOCATION '" + folder + "'",
        "CREATE TABLE lossy (e DECIMAL(3, 1), g INT) USING parquet LOCATION '" + folder + "'");

    readNatively("SELECT * FROM wider");
    readNatively("SELECT * FROM wider WHERE e = -1.25 AND g < 0 AND b > -3");
    sql.checkFails(
        "SELECT e FROM lossy", Route.NATIVE, "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH");
    sql.checkFails(
        "SELECT g FROM lossy", Route.NATIVE, "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH");
    sql.set("spark.sql.parquet.enableVectorizedReader", false);
    assertThat(Scans.handedOver(sql.check("SELECT * FROM wider", Route.NATIVE))).isEqualTo(1);
  }

  @Test
  void fillsColumnsThatAFileLacks() {
    sql.run(
        "CREATE TABLE t (id INT, s STRUCT<a: INT>) USING parquet",
        "INSERT INTO t VALUES (1, struct(2)), (3, NULL)",
        "ALTER TABLE t ADD COLUMNS (state STRING DEFAULT 'new', fee DECIMAL(5, 2) DEFAULT 1.5, tags ARRAY<INT>, more ARRAY<INT> DEFAULT array(1))",
        "INSERT INTO t VALUES (4, NULL, NULL, NULL, array(), NULL)");

    readNatively("SELECT id, s, state, fee, tags FROM t");
    readNatively("SELECT id FROM t WHERE state = 'new' AND tags IS NULL");
    assertThat(Scans.handedOver(sql.check("SELECT more FROM t", Route.NATIVE))).isGreaterThan(0);
  }

  @Test
  void matchesFieldsByTheirIds(@TempDir Path folder) {
    String path = folder.resolve("t").toString();
    var rows = sql.spark().range(3);
    rows.select(rows.col("id").as("a", id(1)), rows.col("id").cast("string").as("b", id(2)))
        .write()
        .parquet(path);
    StructType renamed =
        new StructType()
            .add("y", DataTypes.StringType, true, id(2))
            .add("x", DataTypes.LongType, true, id(1))
            .add("added", DataTypes.LongType, true, id(3));

    for (boolean enabled : new boolean[] {true, false}) {
      sql.set("spark.sql.parquet.fieldId.read.enabled", enabled);
      assertThat(
              Scans.handedOver(
                  sql.check(spark -> spark.read().schema(renamed).parquet(path), Route.NATIVE)))
          .isEqualTo(0);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsOnlyThePartitionsThatAJoinNeeds(boolean adaptive) {
    sql.set("spark.sql.adaptive.enabled", adaptive)
        .run(
            "CREATE TABLE sales USING parquet PARTITIONED BY (region) AS SELECT id, id % 5 AS region FROM range(0, 50, 1, 1)",
            "CREATE TABLE regions USING parquet AS SELECT id AS region, id % 3 AS zone FROM range(0, 5, 1, 1)");

    Outcome outcome =
        readNatively("SELECT id FROM sales JOIN regions USING (region) WHERE zone = 1");
    assertThat(Scans.total(outcome, "numPartitions")).isEqualTo(2);
    assertThat(Scans.total(outcome, "staticFilesNum")).isEqualTo(5);
  }

  @Test
  void readsOnlyTheBucketThatAFilterNames() {
    sql.set("spark.sql.sources.bucketing.autoBucketedScan.enabled", false)
        .run(
            "CREATE TABLE t USING parquet CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT id FROM range(0, 99, 1, 1)");

    assertThat(Scans.total(readNatively("SELECT * FROM t WHERE id = 50"), "rowGroupsRead"))
        .isEqualTo(1);
  }

  @Test
  void tellsSparkWhichFileEachRowCameFrom() {
    sql.run(
        "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id % 3 AS p FROM range(0, 9, 1, 1)");
    String query = "SELECT id, input_file_name(), input_file_block_length() FROM t WHERE id > 0";

    assertThat(Scans.handedOver(sql.compare(query, 0).assertAgrees().assertSucceeded()))
        .isEqualTo(0);
    sql.set("spark.sql.parquet.enableVectorizedReader", false)
        .run("ALTER TABLE t ADD COLUMN n INT");
    Outcome bySpark = sql.compare(query.replace("id,", "n,"), 0).assertAgrees().assertSucceeded();
    assertThat(Scans.handedOver(bySpark)).isEqualTo(3);
  }

  private static Metadata id(int id) {
    return new MetadataBuilder().putLong("parquet.field.id", id).build();
  }

  /** Three row groups of ten pages, whose larger dictionaries overflow. */
  private void create(String options) {
    sql.run(
        """
        CREATE TABLE t USING parquet OPTIONS (%s, `parquet.block.row.count.limit` 1000,
          `parquet.page.row.count.limit` 100, `parquet.dictionary.page.size` 2000) AS %s"""
            .formatted(options, ROWS));
  }

  private Outcome readNatively(String query) {
    Outcome outcome = sql.check(query, Route.ACCELERATED);
    assertWithMessage(query).that(Scans.handedOver(outcome)).isEqualTo(0);
    return outcome;
  }
}
