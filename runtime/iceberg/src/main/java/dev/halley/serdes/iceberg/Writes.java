package dev.halley.serdes.iceberg;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.write.HalleyCommandExec;
import dev.halley.exec.write.HalleyLendRowsExec;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.execution.SparkPlan;

/** Gives Iceberg's write other writers for its tasks. The commit stays its own. */
final class Writes implements HalleyCommandExec.Hook {
  private static final long serialVersionUID = 1;

  @Override
  public SparkPlan adapt(SparkPlan command) {
    return PlanNodes.mapFields(
        command,
        field -> {
          if (field instanceof SparkPlan query) {
            return new HalleyLendRowsExec(query);
          }
          return field instanceof Write write
              ? changing(Write.class, write, "toBatch", Writes::batch)
              : field;
        });
  }

  private static Object batch(Object icebergs) {
    return changing(
        BatchWrite.class,
        icebergs,
        "createBatchWriterFactory",
        factory -> new Factory((DataWriterFactory) factory));
  }

  /** The same object but for one method's result. Its other methods vary with Spark's version. */
  private static Object changing(
      Class<?> type, Object target, String changed, UnaryOperator<Object> change) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          try {
            Object result = method.invoke(target, arguments);
            return method.getName().equals(changed) ? change.apply(result) : result;
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  private record Factory(DataWriterFactory icebergs) implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long task) {
      return new TaskWriter(icebergs, partition, task);
    }
  }
}
