package dev.halley.lakes;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.halley.report.ApplicationReport;
import dev.halley.report.QueryReport;
import dev.halley.testkit.Differential;
import dev.halley.testkit.HeardReports;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A table format's queries over its own records stay out of the user's figures. */
@ExtendWith(Lakes.class)
class HousekeepingTest {
  private final Differential sql = Differential.open();

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void delta() {
    ApplicationReport heard =
        HeardReports.of(
            sql.spark(),
            "CREATE TABLE d USING delta TBLPROPERTIES (delta.checkpointInterval = 1) AS SELECT id FROM range(9)",
            "INSERT INTO d SELECT id FROM range(9)",
            "SELECT sum(id) FROM d WHERE id > 2",
            "DESCRIBE HISTORY d",
            "VACUUM d");
    assertWithMessage("%s", heard).that(heard.rootCauses()).isEmpty();
    // Each write is a command and the query that it writes.
    assertThat(heard.ownQueries()).hasSize(5);
    assertThat(heard.toString()).contains("Set apart: the housekeeping of Delta Lake");
  }

  @Test
  void iceberg() {
    Lakes.assumeIceberg();
    sql.run("CREATE TABLE ice.chores.orders USING iceberg AS SELECT id FROM range(9)")
        .run("INSERT INTO ice.chores.orders SELECT id FROM range(9)");
    ApplicationReport heard =
        HeardReports.of(
            sql.spark(),
            "CALL ice.system.rewrite_manifests('chores.orders')",
            "CALL ice.system.expire_snapshots(table => 'chores.orders', older_than => TIMESTAMP '2999-01-01')",
            "SELECT sum(id) FROM ice.chores.orders",
            "DROP TABLE ice.chores.orders PURGE");
    assertWithMessage("%s", heard).that(heard.ownQueries()).hasSize(1);
    assertThat(heard.queries().stream().map(QueryReport::housekeepingOf)).contains("Iceberg");
  }
}
