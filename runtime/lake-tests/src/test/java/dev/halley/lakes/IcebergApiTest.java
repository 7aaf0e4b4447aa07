package dev.halley.lakes;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tables as other engines leave them, which Spark's SQL cannot make. */
@ExtendWith(Lakes.class)
class IcebergApiTest {
  @BeforeEach
  void needsIceberg() {
    Lakes.assumeIceberg();
  }

  @Test
  void equalityDeletesDropOlderRowsAlone() throws Exception {
    try (Differential sql = Differential.open()) {
      String rows =
          "SELECT id, CAST(nullif(id % 7, 3) AS INT) k, 's' || id % 3 s, id / 2 d FROM range(200)";
      sql.run("CREATE TABLE ice.db.keyed USING iceberg AS " + rows);
      Table table = Spark3Util.loadIcebergTable(sql.spark(), "ice.db.keyed");
      delete(table, table.schema().select("k", "s"), 1, "s1");
      delete(table, table.schema().select("k", "s"), null, "s0");
      delete(table, table.schema().select("id"), 20L);
      sql.run("INSERT INTO ice.db.keyed " + rows);
      Outcome all = sql.check("SELECT *, _pos FROM ice.db.keyed", Route.NATIVE);
      assertThat(Scans.handedOver(all)).isEqualTo(0);
      sql.check("SELECT d FROM ice.db.keyed WHERE id < 50", Route.NATIVE);
      sql.check("SELECT count(*) FROM ice.db.keyed", Route.NATIVE);

      // The cache keeps the narrow keys, which Iceberg's reader for Spark 4.0 then fails to match.
      sql.set("spark.sql.iceberg.executor-cache.delete-files.enabled", false);
      sql.run("ALTER TABLE ice.db.keyed ALTER COLUMN k TYPE BIGINT");
      sql.run("ALTER TABLE ice.db.keyed RENAME COLUMN s TO t");
      sql.check("SELECT id, t FROM ice.db.keyed", Route.NATIVE);

      table.refresh();
      delete(table, table.schema().select("d"), 0.5);
      sql.check("SELECT * FROM ice.db.keyed", Route.spark("equality deletes"));
    }
  }

  @Test
  void oldFilesHaveTheDefaultOfANewColumn() throws Exception {
    try (Differential sql = Differential.open()) {
      sql.run(
          "CREATE TABLE ice.db.grown USING iceberg TBLPROPERTIES ('format-version'=3) AS SELECT id, named_struct('a', id) s FROM range(9)");
      Spark3Util.loadIcebergTable(sql.spark(), "ice.db.grown")
          .updateSchema()
          .addColumn("n", Types.IntegerType.get(), Literal.of(7))
          .addColumn("s", "b", Types.StringType.get(), Literal.of("old"))
          .commit();
      sql.run("INSERT INTO ice.db.grown VALUES (20, (1, NULL), NULL), (21, (2, 'new'), 8)");
      sql.check("SELECT * FROM ice.db.grown", Route.NATIVE);
      sql.check("SELECT id, s FROM ice.db.grown", Route.NATIVE);
      sql.check("SELECT id, n FROM ice.db.grown WHERE n IS NULL OR id < 4", Route.NATIVE);
    }
  }

  private static void delete(Table table, Schema key, Object... values) throws IOException {
    String path = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
    EqualityDeleteWriter<Record> writer =
        Parquet.writeDeletes(table.io().newOutputFile(path))
            .forTable(table)
            .rowSchema(key)
            .createWriterFunc(GenericParquetWriter::create)
            .equalityFieldIds(key.columns().stream().map(Types.NestedField::fieldId).toList())
            .buildEqualityWriter();
    Record row = GenericRecord.create(key);
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    try (writer) {
      writer.write(row);
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }
}
