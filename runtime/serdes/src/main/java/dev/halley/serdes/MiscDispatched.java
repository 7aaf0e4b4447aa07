package dev.halley.serdes;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.CheckInvariant;
import org.apache.spark.sql.catalyst.expressions.Collate;
import org.apache.spark.sql.catalyst.expressions.CollationKey;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.HiveHash;
import org.apache.spark.sql.catalyst.expressions.PrintToStderr;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.ResolvedCollation;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.catalyst.expressions.TypeOf;
import org.apache.spark.sql.catalyst.expressions.objects.AssertNotNull;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Assertions, ciphers, collations and other odd expressions that only the dispatcher runs. */
final class MiscDispatched {
  private MiscDispatched() {}

  @Serde(of = {AssertNotNull.class, CheckInvariant.class, RaiseError.class})
  @Unsupported(reason = "it has no native kernel")
  @CodegenDispatchFallback
  abstract static class Assertions extends ExpressionSerde<Expression> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = {"aesDecrypt", "aesEncrypt"})
  @Unsupported(reason = "it relies on Java's cryptography providers")
  @CodegenDispatchFallback
  abstract static class Ciphers extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = {Collate.class, CollationKey.class, ResolvedCollation.class})
  @Unsupported(reason = "it relies on Spark's collation library")
  @CodegenDispatchFallback
  abstract static class Collations extends ExpressionSerde<Expression> {}

  @Serde(of = StaticInvoke.class, target = ExpressionImplUtils.class, method = "getSparkVersion")
  @Unsupported(reason = "it has no native kernel")
  @CodegenDispatchFallback
  abstract static class Version extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = {HiveHash.class, PrintToStderr.class, ToPrettyString.class, TypeOf.class})
  @Unsupported(reason = "it has no native kernel")
  @CodegenDispatchFallback
  abstract static class Others extends ExpressionSerde<Expression> {}
}
