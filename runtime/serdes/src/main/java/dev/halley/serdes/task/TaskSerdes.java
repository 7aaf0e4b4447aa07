package dev.halley.serdes.task;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.NoDispatch;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.Rand;
import org.apache.spark.sql.catalyst.expressions.RandStr;
import org.apache.spark.sql.catalyst.expressions.Randn;
import org.apache.spark.sql.catalyst.expressions.Shuffle;
import org.apache.spark.sql.catalyst.expressions.SparkPartitionID;
import org.apache.spark.sql.catalyst.expressions.Uuid;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Expressions whose value depends on the task that evaluates them. */
final class TaskSerdes {
  private TaskSerdes() {}

  @Serde(of = {Rand.class, Randn.class, RandStr.class, Shuffle.class, Uuid.class})
  @Unsupported(reason = "it draws from Spark's own random number generator")
  @CodegenDispatchFallback
  abstract static class RandomValues extends ExpressionSerde<Expression> {}

  @Serde(of = {MonotonicallyIncreasingID.class, SparkPartitionID.class})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class TaskPosition extends ExpressionSerde<Expression> {}

  @Serde(of = {InputFileName.class, InputFileBlockStart.class, InputFileBlockLength.class})
  @Unsupported(
      reason = "Halley does not track each row's file",
      advice = "select _metadata.file_path, file_block_start or file_block_length instead")
  @NoDispatch(reason = "only Spark's own reader says which file is open")
  abstract static class InputFile extends ExpressionSerde<Expression> {
    @Override
    public boolean readsCurrentFile(Expression node) {
      return true;
    }
  }

  @Serde(of = StaticInvoke.class, target = ExpressionImplUtils.class, method = "getSparkVersion")
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Version extends ExpressionSerde<StaticInvoke> {}
}
