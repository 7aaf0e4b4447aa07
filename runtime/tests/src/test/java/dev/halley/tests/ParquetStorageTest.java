package dev.halley.tests;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.base.Preconditions;
import dev.halley.testkit.Answer;
import dev.halley.testkit.Differential;
import dev.halley.testkit.Outcome;
import dev.halley.testkit.Route;
import dev.halley.testkit.Scans;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged and missing files, and files that are not on the local disk. */
class ParquetStorageTest {
  private static final String QUERY = "SELECT n FROM t";

  private final Differential sql = Differential.open();
  private Path folder;
  private Path file;

  /**
   * Writes three row groups of plain, uncompressed numbers, where any flipped bit is a valid
   * number.
   */
  @BeforeEach
  void write(@TempDir Path temporary) throws IOException {
    folder = temporary.resolve("a %20 b");
    sql.run(
        """
        CREATE TABLE t USING parquet LOCATION '%s' OPTIONS (compression 'none',
          `parquet.block.row.count.limit` 6000, `parquet.page.row.count.limit` 1000) AS
        SELECT id AS n FROM range(0, 18000, 1, 1)"""
            .formatted(folder));
    try (Stream<Path> files = Files.list(folder)) {
      file = files.filter(each -> each.toString().endsWith(".parquet")).findAny().orElseThrow();
    }
    sql.set("spark.halley.batchSize", 500);
    assertThat(Scans.handedOver(sql.check(QUERY, Route.NATIVE))).isEqualTo(0);
  }

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void aFlippedBitFailsItsChecksums() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2 + 2000] ^= 1;
    Files.write(file, bytes);
    failsNamingTheFile("FAILED_READ_FILE");

    sql.set("spark.sql.files.ignoreCorruptFiles", true);
    assertThat(Scans.total(sql.check(QUERY, Route.NATIVE), "numOutputRows")).isEqualTo(6000);
    sql.set("spark.sql.files.ignoreCorruptFiles", false);

    Files.delete(checksums());
    assertThat(Scans.handedOver(sql.check(QUERY, Route.NATIVE))).isEqualTo(1);
    sql.set("parquet.page.verify-checksum.enabled", true);
    failsNamingTheFile("FAILED_READ_FILE");
  }

  @Test
  void aTruncatedFileFailsOrIsIgnored() throws IOException {
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 50_000));
    Files.delete(checksums());
    failsNamingTheFile("FAILED_READ_FILE");

    sql.set("spark.sql.files.ignoreCorruptFiles", true).check(QUERY, Route.NATIVE);
  }

  @Test
  void aMissingFileFailsOrIsIgnored() throws IOException {
    Files.delete(file);
    failsNamingTheFile("FAILED_READ_FILE.FILE_NOT_EXIST");

    sql.set("spark.sql.files.ignoreMissingFiles", true).check(QUERY, Route.NATIVE);
  }

  @Test
  void anotherSchemeIsReadThroughHadoopWithTheUsersSettings() {
    createRemote("n BIGINT", folder).set("spark.sql.files.maxPartitionBytes", 60_000);

    Outcome outcome =
        sql.check("SELECT n, _metadata.file_path FROM remote WHERE n > 7000", Route.ACCELERATED);
    assertThat(Scans.handedOver(outcome)).isEqualTo(0);
    assertThat(Scans.total(outcome, "rowGroupsRead")).isEqualTo(2);

    sql.set(Vault.KEY, "shut").checkFails("SELECT n FROM remote", Route.NATIVE, "FAILED_READ_FILE");
  }

  @Test
  void aDistantRowGroupTakesOneRequestAfterItsFooter(@TempDir Path large) {
    sql.run(
        "CREATE TABLE large USING parquet LOCATION '%s' AS SELECT xxhash64(id) AS a, xxhash64(-id) AS b FROM range(0, 200000, 1, 1)"
            .formatted(large));
    createRemote("a BIGINT, b BIGINT", large);
    for (String query :
        List.of("SELECT max(a) FROM remote", "SELECT max(a) FROM remote WHERE b > 5")) {
      Supplier<Outcome> onHalley = sql.expect(session -> session.sql(query), 0);
      Vault.REQUESTS.set(0);
      onHalley.get().assertAgrees().assertRoute(Route.NATIVE);
      assertThat(Vault.REQUESTS.get()).isEqualTo(2);
    }
  }

  @Test
  void theNextRowGroupsAndFilesAreFetchedEarlyAndOnce(@TempDir Path large) {
    sql.run(
        """
        CREATE TABLE large USING parquet LOCATION '%s' OPTIONS (`parquet.block.row.count.limit` 50000) AS
        SELECT id, xxhash64(id) AS a, xxhash64(-id) AS b FROM range(0, 500000, 1, 5)"""
            .formatted(large));
    createRemote("id BIGINT, a BIGINT, b BIGINT", large).set("spark.sql.files.minPartitionNum", 1);
    Map.of("true", 5 + 10, "id >= 250000", 5 + 5)
        .forEach(
            (filter, requests) -> {
              String query = "SELECT max(a) FROM remote WHERE " + filter;
              Supplier<Outcome> onHalley = sql.expect(session -> session.sql(query), 0);
              Vault.REQUESTS.set(0);
              onHalley.get().assertAgrees().assertRoute(Route.NATIVE);
              assertThat(Vault.REQUESTS.get()).isEqualTo(requests);
            });

    // The limit is met in the first row group. Its task waits for four footers and the second.
    UDF1<Long, Long> waiting = Vault::afterRequests;
    sql.spark().udf().register("waiting", waiting, DataTypes.LongType);
    Vault.awaited = 0;
    Supplier<Outcome> limited =
        sql.expect(session -> session.sql("SELECT waiting(a) FROM remote LIMIT 1"), 0);
    Vault.REQUESTS.set(0);
    Vault.awaited = 4 + 2;
    limited.get().assertAgrees().assertRoute(Route.ACCELERATED);

    sql.set("parquet.hadoop.vectored.io.enabled", false)
        .check("SELECT max(a), min(b) FROM remote", Route.NATIVE);
  }

  /** One task reads all the files, and opens the next ones before their turn. */
  @Test
  void distantFilesMayChangeAfterTheyAreListed() throws IOException {
    sql.run("INSERT INTO t SELECT id FROM range(0, 60, 1, 6)");
    createRemote("n BIGINT", folder).set("spark.sql.files.minPartitionNum", 1);
    String query = "SELECT count(*), max(n) FROM remote";
    Supplier<Outcome> onHalley = sql.expect(session -> session.sql(query), 0);
    Vault.REQUESTS.set(0);
    onHalley.get().assertAgrees().assertRoute(Route.NATIVE);
    assertThat(Vault.REQUESTS.get()).isEqualTo(7);

    List<Path> small;
    try (Stream<Path> files = Files.list(folder)) {
      small =
          files.filter(each -> each.toString().endsWith(".parquet") && !each.equals(file)).toList();
    }
    Files.copy(file, small.get(0), REPLACE_EXISTING);
    Files.copy(small.get(1), file, REPLACE_EXISTING);
    assertThat(Scans.handedOver(sql.check(query, Route.NATIVE))).isEqualTo(2);

    Files.delete(small.get(2));
    sql.checkFails(query, Route.NATIVE, "FAILED_READ_FILE.FILE_NOT_EXIST");
    sql.set("spark.sql.files.ignoreMissingFiles", true).check(query, Route.NATIVE);
  }

  private Differential createRemote(String columns, Path location) {
    return sql.set("fs.vault.impl", Vault.class.getName())
        .set("fs.vault.impl.disable.cache", true)
        .set(Vault.KEY, "open")
        .run(
            "CREATE TABLE remote (%s) USING parquet LOCATION 'vault:%s'"
                .formatted(columns, location));
  }

  private Path checksums() {
    return file.resolveSibling("." + file.getFileName() + ".crc");
  }

  private void failsNamingTheFile(String condition) {
    Answer.Failure failure =
        (Answer.Failure) sql.checkFails(QUERY, Route.NATIVE, condition).actual();
    assertThat(failure.error()).hasMessageThat().contains(file.getFileName().toString());
  }

  /** Local files under another scheme, which open only with the right setting. */
  public static final class Vault extends RawLocalFileSystem {
    static final String KEY = "fs.vault.key";
    static final AtomicInteger REQUESTS = new AtomicInteger();
    static volatile int awaited;

    static long afterRequests(long value) throws InterruptedException {
      for (int poll = 0; poll < 1000 && REQUESTS.get() < awaited; poll++) {
        Thread.sleep(10);
      }
      Preconditions.checkState(REQUESTS.get() >= awaited, "nothing was fetched early");
      return value;
    }

    @Override
    public URI getUri() {
      return URI.create("vault:///");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      // The stock status loads its permissions lazily, from a path that must be a file: one.
      FileStatus status = super.getFileStatus(path);
      return new FileStatus(
          status.getLen(),
          status.isDirectory(),
          1,
          status.getBlockSize(),
          status.getModificationTime(),
          status.getPath());
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      if (!"open".equals(getConf().get(KEY))) {
        throw new AccessControlException("wrong key");
      }
      return new FSDataInputStream(new Counted(super.open(path, bufferSize)));
    }
  }

  /** Counts the calls for which an object store's client would wait. */
  private static final class Counted extends FSInputStream {
    private final FSDataInputStream file;

    Counted(FSDataInputStream file) {
      this.file = file;
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      Vault.REQUESTS.incrementAndGet();
      int read = file.readNBytes(bytes, offset, length);
      return read == 0 && length > 0 ? -1 : read;
    }

    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
        throws IOException {
      Vault.REQUESTS.incrementAndGet();
      file.readVectored(ranges, allocate);
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return file.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
