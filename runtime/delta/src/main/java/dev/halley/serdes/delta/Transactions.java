package dev.halley.serdes.delta;

import dev.halley.exec.write.HalleyCommandExec;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.TransactionExecutionObserver;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Function0;
import scala.Option;

/** Exchanges the transactions that a command starts, through Delta's observer of them. */
final class Transactions implements HalleyCommandExec.Hook {
  private static final long serialVersionUID = 1;

  @Override
  public void around(SparkPlan node, Runnable command) {
    TransactionExecutionObserver.withObserver(
        new Observer(node),
        () -> {
          command.run();
          return node;
        });
  }

  private record Observer(SparkPlan node) implements TransactionExecutionObserver {
    @Override
    public OptimisticTransaction startingTransaction(Function0<OptimisticTransaction> start) {
      return new EncodingTransaction(start.apply(), node);
    }

    @Override
    public TransactionExecutionObserver createChild() {
      return this;
    }

    @Override
    public <T> T preparingCommit(Function0<T> prepare) {
      return prepare.apply();
    }

    /** It stays for all of the command's transactions. */
    @Override
    public void advanceToNextThreadObserver() {}

    @Override
    public Option<TransactionExecutionObserver> nextObserver() {
      return Option.empty();
    }

    @Override
    public void nextObserver_$eq(Option<TransactionExecutionObserver> next) {}

    @Override
    public void beginDoCommit() {}

    @Override
    public void beginBackfill() {}

    @Override
    public void beginPostCommit() {}

    @Override
    public void transactionCommitted() {}

    @Override
    public void transactionAborted() {}
  }
}
