package dev.halley.engine;

import java.util.function.Function;
import org.apache.spark.QueryContext;

/** A kernel's error. The task turns it into Spark's exception, with its place in the query. */
final class KernelError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long origin;
  private final transient Function<QueryContext[], RuntimeException> create;

  KernelError(long origin, Function<QueryContext[], RuntimeException> create) {
    super(null, null, false, false);
    this.origin = origin;
    this.create = create;
  }

  RuntimeException in(EnginePlan plan) {
    return create.apply(
        plan.sites().get(origin) instanceof QueryContext[] context ? context : new QueryContext[0]);
  }
}
