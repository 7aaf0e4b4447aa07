package dev.halley.tests;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * An S3 server on loopback, with one bucket named {@code bucket}. It needs SeaweedFS's {@code weed}
 * on PATH.
 */
final class S3Server implements AutoCloseable {
  private final int port = Program.freePort();
  private final Program program;

  S3Server(Path folder) throws Exception {
    program = start(folder);
    try {
      program.await("Start Seaweed S3 API Server");
      createBucket();
    } catch (Throwable e) {
      program.close();
      throw e;
    }
  }

  /** Hadoop's. */
  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.connection.ssl.enabled", "false",
        "fs.s3a.impl.disable.cache", "true",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", "tester",
        "fs.s3a.secret.key", "right");
  }

  @Override
  public void close() {
    program.close();
  }

  private void createBucket() {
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

  private Program start(Path folder) throws Exception {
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
