package dev.halley.tests;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that a test started, with its output in a file. Closing it kills its children too. */
final class Program implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private final Process process;
  private final Path log;

  /** Runs in {@code folder}, which is outside the checkout. */
  Program(ProcessBuilder command, Path folder) throws IOException {
    log = Files.createTempFile(folder, "output", ".log");
    process =
        command
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
  }

  /** The command for another JVM with this one's options, and then {@code arguments}. */
  static ProcessBuilder java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the program has printed this. */
  void await(String text) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!output().contains(text)) {
      assertWithMessage("never printed '%s':\n%s", text, output())
          .that(process.isAlive() && Instant.now().isBefore(deadline))
          .isTrue();
      Thread.sleep(100);
    }
  }

  /** Waits until the program has succeeded, and returns what it printed. */
  String result() throws IOException, InterruptedException {
    return result(Duration.ZERO);
  }

  /** The same, for a program that is meant to run this long. */
  String result(Duration planned) throws IOException, InterruptedException {
    boolean ended = process.waitFor(PATIENCE.plus(planned).toSeconds(), TimeUnit.SECONDS);
    assertWithMessage("the program failed:\n%s", output())
        .that(ended && process.exitValue() == 0)
        .isTrue();
    return output();
  }

  /** Waits until the program has ended, however it does. */
  void awaitEnd(Duration patience) throws IOException, InterruptedException {
    assertWithMessage("the program never ended:\n%s", output())
        .that(process.waitFor(patience.toSeconds(), TimeUnit.SECONDS))
        .isTrue();
  }

  private String output() throws IOException {
    return Files.readString(log, StandardCharsets.ISO_8859_1);
  }

  @Override
  public void close() {
    List<ProcessHandle> all = new ArrayList<>(List.of(process.toHandle()));
    process.descendants().forEach(all::add);
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
