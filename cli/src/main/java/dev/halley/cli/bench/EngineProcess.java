package dev.halley.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halley.cli.bench.Protocol.Reply;
import dev.halley.cli.bench.Protocol.Setup;
import dev.halley.cli.common.CommandException;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Starts a {@link Worker} or its like in Python, and talks to it. */
final class EngineProcess implements AutoCloseable {
  private final Engine engine;
  private final Path log;
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  private EngineProcess(Engine engine, List<String> command, Path folder) throws IOException {
    this.engine = engine;
    this.log = folder.resolve(engine.title() + ".log");
    process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  /**
   * The heap is resident from the start. One that grows and shrinks spends seconds on page faults,
   * most of all in the engine that allocates most.
   */
  static EngineProcess ofJvm(
      Engine engine, List<Path> jars, String heap, List<String> javaOptions, Path folder)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // What Spark needs opened, and whatever else this JVM was given.
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch", "-Dhalley.log=warn"));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", classPath(engine, jars), Worker.class.getName()));
    return new EngineProcess(engine, command, folder);
  }

  static EngineProcess ofPython(Engine engine, Path folder) throws IOException {
    return new EngineProcess(engine, PythonDriver.command("worker.py"), folder);
  }

  /** Halley and Comet both bundle Arrow's C bridge, built differently, so no JVM may have both. */
  private static String classPath(Engine engine, List<Path> jars)
      throws IOException, InterruptedException {
    List<String> entries =
        new ArrayList<>(
            List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
    if (engine != Engine.HALLEY) {
      entries.removeIf(
          entry ->
              new File(entry).getName().matches("(halley-(?!cli|testkit)|arrow-c-data).*\\.jar"));
    }
    if (engine == Engine.COMET) {
      entries.add(Artifact.COMET.fetch().toString());
    }
    jars.forEach(jar -> entries.add(jar.toString()));
    return String.join(File.pathSeparator, entries);
  }

  /** Sends the {@link Setup} or a request, and waits for the reply. */
  Reply ask(Record message) {
    try {
      requests.write(Protocol.JSON.writeValueAsString(message) + "\n");
      requests.flush();
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (line.startsWith(Protocol.REPLY)) {
          return Protocol.JSON.readValue(line.substring(Protocol.REPLY.length()), Reply.class);
        }
      }
      throw new CommandException(stopped());
    } catch (IOException e) {
      throw new CommandException(stopped(), e);
    }
  }

  private String stopped() {
    return engine.title() + "'s process stopped. Its log is " + log;
  }

  @Override
  public void close() {
    try {
      requests.close();
      process.waitFor(20, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException alreadyStopped) {
      // The request that met the closed pipe has said so.
    } finally {
      process.destroyForcibly();
    }
  }
}
