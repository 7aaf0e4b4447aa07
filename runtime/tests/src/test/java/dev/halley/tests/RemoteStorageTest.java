package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;

import dev.halley.testkit.Differential;
import dev.halley.testkit.LocalSpark;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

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

  /** Needs SeaweedFS's {@code weed} on PATH. */
  @Test
  @Tag("external")
  void s3() throws Exception {
    int port = Program.freePort();
    try (Program server = startS3(port);
        Differential sql = Differential.open()) {
      server.await("Start Seaweed S3 API Server");
      createBucket(port);
      sql.set("fs.s3a.endpoint", "http://127.0.0.1:" + port)
          .set("fs.s3a.endpoint.region", "us-east-1")
          .set("fs.s3a.path.style.access", true)
          .set("fs.s3a.connection.ssl.enabled", false)
          .set("fs.s3a.impl.disable.cache", true)
          .set(
              "fs.s3a.aws.credentials.provider",
              "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
          .set("fs.s3a.access.key", "tester")
          .set("fs.s3a.secret.key", "right");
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
  }

  private static void createBucket(int port) {
    try (S3Client client =
        S3Client.builder()
            .endpointOverride(URI.create("http://127.0.0.1:" + port))
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .credentialsProvider(() -> AwsBasicCredentials.create("tester", "right"))
            .build()) {
      client.createBucket(request -> request.bucket("bucket"));
    }
  }

  private Program startS3(int port) throws Exception {
    Path identities =
        Files.writeString(
            folder.resolve("identities.json"),
            """
            {"identities": [{"name": "tester", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "tester", "secretKey": "right"}]}]}""");
    List<String> command =
        new ArrayList<>(
            List.of(
                "weed",
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=16",
                "-s3",
                "-s3.config=" + identities,
                "-s3.port=" + port,
                "-s3.port.iceberg=0"));
    for (String other :
        List.of(
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc",
            "s3.port.grpc")) {
      command.add("-" + other + "=" + Program.freePort());
    }
    return new Program(new ProcessBuilder(command), folder);
  }
}
