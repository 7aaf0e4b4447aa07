package dev.halley.testkit.tpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The TPC benchmarks, with their queries as Spark's own tests spell them. */
public enum Tpc {
  H("tpch", 22, TpchGenerator::tables),
  DS("tpcds", 99, TpcdsGenerator::tables);

  /** The queries with a standard deviation, whose last bits depend on the order of the rows. */
  private static final Set<String> INEXACT = Set.of("tpcds/q17", "tpcds/q39a", "tpcds/q39b");

  private final String folder;
  private final int queries;

  @SuppressWarnings("ImmutableEnumChecker") // A method reference, with no state.
  private final DoubleFunction<List<GeneratedTable>> tables;

  Tpc(String folder, int queries, DoubleFunction<List<GeneratedTable>> tables) {
    this.folder = folder;
    this.queries = queries;
    this.tables = tables;
  }

  /** The names of the queries, such as q1 and q14a, in order. */
  public List<String> queries() {
    return IntStream.rangeClosed(1, queries)
        .boxed()
        .flatMap(n -> Stream.of("q" + n, "q" + n + "a", "q" + n + "b"))
        .filter(name -> Tpc.class.getResource(resource(name)) != null)
        .toList();
  }

  public String sql(String query) {
    try {
      return Resources.toString(Resources.getResource(Tpc.class, resource(query)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The relative error that a query's floating-point values may have. */
  public double tolerance(String query) {
    return INEXACT.contains(folder + "/" + query) ? 1e-12 : 0;
  }

  /** This benchmark's tables at one scale. */
  public TpcData data(double scale) {
    if (!(scale >= 0.01 && scale <= 1000)) {
      throw new IllegalArgumentException("the scale must be from 0.01 to 1000, but is " + scale);
    }
    return new TpcData(
        UserCache.folder().resolve("data").resolve(folder + "-" + scale), tables.apply(scale));
  }

  private String resource(String query) {
    return "/" + folder + "/" + query + ".sql";
  }
}
