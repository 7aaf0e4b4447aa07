package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine reads real servers on loopback, through Hadoop's clients and their settings. */
class RemoteStorageTest {
  private static final String QUERY =
      "SELECT part, count(*), max(text) FROM t WHERE id > 30000 GROUP BY part";

  @TempDir Path folder;

  @Test
  void hdfs() throws Exception {
    LocalSpark.shared();
    try (MiniDFSCluster cluster =
            new MiniDFSCluster.Builder(new Configuration(), folder.toFile()).build();
        Differential sql = Differential.open()) {
      writeAndRead(sql, cluster.getURI() + "/a table");
    }
  }

  @Test
  @Tag("external")
  void s3() throws Exception {
    try (S3Server server = new S3Server(folder);
        Differential sql = Differential.open()) {
      server.settings().forEach(sql::set);
      writeAndRead(sql, "s3a://bucket/a table");

      sql.set("fs.s3a.secret.key", "wrong").checkFails(QUERY, Route.NATIVE, "FAILED_READ_FILE");
    }
  }

  private static void writeAndRead(Differential sql, String location) {
    sql.spark()
        .sql("SELECT id, id % 2 AS part, md5(string(id)) AS text FROM range(0, 40000, 1, 1)")
        .write()
        .option("parquet.block.row.count.limit", 5000)
        .partitionBy("part")
        .parquet(location);
    sql.spark().read().parquet(location).createOrReplaceTempView("t");
    Outcome outcome =
        sql.set("spark.sql.files.maxPartitionBytes", "300k").check(QUERY, Route.NATIVE);
    assertThat(Scans.handedOver(outcome)).isEqualTo(0);
    assertThat(Scans.total(outcome, "rowGroupsRead")).isEqualTo(2);

    sql.spark().table("t").write().json(location + " as text");
    sql.spark().read().json(location + " as text").createOrReplaceTempView("t");
    assertThat(Scans.handedOver(sql.check(QUERY, Route.NATIVE))).isEqualTo(0);
  }
}
