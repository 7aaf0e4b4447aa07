package dev.halley.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.python.Py4JServer;
import org.apache.spark.sql.SparkSession;

/** A Python process with PySpark on this JVM's session. It ends when the JVM does. */
final class PythonDriver {
  private final Writer statements;
  private final BufferedReader replies;

  PythonDriver(SparkSession spark) throws IOException {
    Py4JServer gateway = new Py4JServer(spark.sparkContext().conf());
    gateway.start();
    ProcessBuilder builder = new ProcessBuilder(command("driver.py"));
    builder.environment().put("PYSPARK_GATEWAY_PORT", String.valueOf(gateway.getListeningPort()));
    builder.environment().put("PYSPARK_GATEWAY_SECRET", gateway.secret());
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    statements = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
    awaitReply();
  }

  /** What runs one of this package's scripts. */
  static List<String> command(String script) throws IOException {
    return List.of(
        Objects.requireNonNullElse(System.getenv("PYSPARK_PYTHON"), "python3"),
        "-c",
        Resources.toString(Resources.getResource(PythonDriver.class, script), UTF_8));
  }

  /** Runs one line of Python. */
  void run(String statement) throws IOException {
    statements.write(statement + "\n");
    statements.flush();
    awaitReply();
  }

  private void awaitReply() throws IOException {
    if (replies.readLine() == null) {
      throw new IOException(
          "Python stopped. PYSPARK_PYTHON must name one with pyspark, pandas and pyarrow.");
    }
  }
}
