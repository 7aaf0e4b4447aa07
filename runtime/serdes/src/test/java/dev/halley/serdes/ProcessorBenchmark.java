package dev.halley.serdes;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.halley.processor.HalleyProcessor;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints what the processor adds to javac's time. It runs only when {@code -Dtest} names it. */
class ProcessorBenchmark {
  private static final int SERDES = 500;
  private static final int SERDES_PER_FILE = Integer.getInteger("halley.perFile", 10);
  private static final int ROUNDS = Integer.getInteger("halley.rounds", 5);
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** What follows the key in each kind of serde. */
  private static final List<String> KINDS =
      List.of(
          """
          , kernel = Kernels.SECONDS_TO_TIMESTAMP)
          @AcceptsTypes({INT, LONG, FLOAT, DOUBLE})
          @AcceptsTypes(value = {BYTE, SHORT}, castTo = INT)
          @Unsupported(types = DECIMAL, reason = "Halley has no native version for decimals")
          @CodegenDispatchFallback
          abstract static class NAME extends ExpressionSerde<StaticInvoke> {}
          """,
          """
          , kernel = Kernels.COALESCE)
          @AcceptsTypes(value = CARRIED, arity = AcceptsTypes.VARIADIC)
          @CodegenDispatchFallback
          abstract static class NAME extends ExpressionSerde<StaticInvoke> {}
          """,
          """
          , kernel = Kernels.UNHEX)
          @AcceptsTypes(STRING)
          @CodegenDispatchFallback
          abstract static class NAME extends ExpressionSerde<StaticInvoke> {
            @Unsupported(reason = "it is nondeterministic")
            static boolean isRandom(StaticInvoke node) { return !node.deterministic(); }

            @Extracts
            static boolean isStrict(StaticInvoke node) { return node.propagateNull(); }
          }
          """,
          """
          )
          @AcceptsTypes(STRING)
          @Calls(kernel = Kernels.REPEAT, constants = INT)
          @Calls(kernel = Kernels.REVERSE)
          @CodegenDispatchFallback
          abstract static class NAME extends ExpressionSerde<StaticInvoke> {
            @Requires(reason = "it has no arguments")
            static Optional<Integer> times(StaticInvoke node) {
              return Optional.of(node.arguments().size()).filter(count -> count > 0);
            }

            Expr convert(Expr text, int times) {
              Expr reversed = Exprs.call(Kernels.REVERSE, text);
              return times == 1 ? reversed : Exprs.call(Kernels.REPEAT, reversed, Exprs.literal(times));
            }
          }
          """,
          """
          )
          @Unsupported(reason = "it has no kernel")
          @CodegenDispatchFallback
          abstract static class NAME extends ExpressionSerde<StaticInvoke> {}
          """);

  @TempDir Path folder;

  @Test
  void measure() throws Exception {
    Path sources = write(SERDES);
    double[] with = new double[ROUNDS];
    double[] without = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      Path generated = Files.createTempDirectory(folder, "generated");
      with[round] = withProcessor(sources, generated);
      without[round] = javac(List.of("-proc:none"), sources, generated);
    }
    double tenfold =
        withProcessor(write(10 * SERDES), Files.createTempDirectory(folder, "generated"));

    System.out.printf("%d serdes, javac alone:        %s%n", SERDES, summary(without));
    System.out.printf("%d serdes, with the processor: %s%n", SERDES, summary(with));
    // A machine's speed drifts, so each run is held against its neighbour.
    double[] added =
        IntStream.range(0, ROUNDS)
            .mapToDouble(i -> 100 * (with[i] / without[i] - 1))
            .sorted()
            .toArray();
    System.out.printf(
        "The processor adds %.0f%% (quartiles %.0f%% and %.0f%%).%n",
        median(added), added[ROUNDS / 4], added[3 * ROUNDS / 4]);
    System.out.printf(
        "%d serdes take %.2f s, %.1f times as long.%n",
        10 * SERDES, tenfold, tenfold / median(with));
  }

  private Path write(int serdes) throws IOException {
    Path sources = Files.createDirectories(folder.resolve("sources" + serdes));
    for (int first = 0; first < serdes; first += SERDES_PER_FILE) {
      String group = "Group" + first;
      StringBuilder text =
          new StringBuilder("package sample;\n" + Samples.IMPORTS + "class " + group + " {\n");
      for (int i = first; i < first + SERDES_PER_FILE; i++) {
        text.append("@Serde(of = StaticInvoke.class, target = Math.class, method = \"m" + i + "\"")
            .append(KINDS.get(i % KINDS.size()).replace("NAME", "Serde" + i));
      }
      Files.writeString(sources.resolve(group + ".java"), text.append("}\n"));
    }
    return sources;
  }

  private double withProcessor(Path sources, Path generated) throws Exception {
    String processorPath =
        Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
            .filter(entry -> entry.matches(".*([/-](processor|annotations)/|gson|javapoet).*"))
            .collect(joining(File.pathSeparator));
    return javac(
        List.of(
            "-processorpath",
            processorPath,
            "-processor",
            HalleyProcessor.class.getName(),
            "-s",
            generated.toString()),
        sources);
  }

  /** The seconds that a fresh javac takes over the files in some folders. */
  private double javac(List<String> options, Path... sources) throws Exception {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(
        List.of("-cp", CLASS_PATH, "-d", Files.createTempDirectory(folder, "classes").toString()));
    for (Path root : sources) {
      try (Stream<Path> files = Files.walk(root)) {
        files.filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
      }
    }
    Path list =
        Files.write(
            folder.resolve("arguments"), arguments.stream().map(each -> '"' + each + '"').toList());
    String program = Path.of(System.getProperty("java.home"), "bin", "javac").toString();

    long start = System.nanoTime();
    Process javac = new ProcessBuilder(program, "@" + list).redirectErrorStream(true).start();
    String output = new String(javac.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage("%s", output).that(javac.waitFor()).isEqualTo(0);
    return (System.nanoTime() - start) / 1e9;
  }

  private static String summary(double[] seconds) {
    var range = Arrays.stream(seconds).summaryStatistics();
    return "%.2f s (%.2f to %.2f)".formatted(median(seconds), range.getMin(), range.getMax());
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
