package dev.halley.serdes.task;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.expressions.CallMethodViaReflection;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.UnwrapUDT;
import org.apache.spark.sql.catalyst.expressions.objects.CatalystToExternalMap;
import org.apache.spark.sql.catalyst.expressions.objects.CreateExternalRow;
import org.apache.spark.sql.catalyst.expressions.objects.DecodeUsingSerializer;
import org.apache.spark.sql.catalyst.expressions.objects.EncodeUsingSerializer;
import org.apache.spark.sql.catalyst.expressions.objects.ExternalMapToCatalyst;
import org.apache.spark.sql.catalyst.expressions.objects.GetExternalRowField;
import org.apache.spark.sql.catalyst.expressions.objects.InitializeJavaBean;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.MapObjects;
import org.apache.spark.sql.catalyst.expressions.objects.NewInstance;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.expressions.objects.UnwrapOption;
import org.apache.spark.sql.catalyst.expressions.objects.ValidateExternalType;
import org.apache.spark.sql.catalyst.expressions.objects.WrapOption;

/** Expressions that call the user's JVM code, or work on its objects. */
final class JvmCodeSerdes {
  private JvmCodeSerdes() {}

  /** Java UDFs are {@code ScalaUDF} nodes too. */
  @Serde(of = {ScalaUDF.class, ApplyFunctionExpression.class, CallMethodViaReflection.class})
  @Unsupported(reason = "it calls JVM code")
  @CodegenDispatchFallback
  abstract static class UserFunctions extends ExpressionSerde<Expression> {}

  /** The calls that no serde names, such as a catalog's functions and an encoder's steps. */
  @Serde(of = {StaticInvoke.class, Invoke.class})
  @Unsupported(reason = "it calls JVM code")
  @CodegenDispatchFallback
  abstract static class OtherMethods extends ExpressionSerde<Expression> {}

  @Serde(
      of = {
        CatalystToExternalMap.class,
        CreateExternalRow.class,
        DecodeUsingSerializer.class,
        EncodeUsingSerializer.class,
        ExternalMapToCatalyst.class,
        GetExternalRowField.class,
        InitializeJavaBean.class,
        MapObjects.class,
        NewInstance.class,
        UnwrapOption.class,
        UnwrapUDT.class,
        ValidateExternalType.class,
        WrapOption.class
      })
  @Unsupported(reason = "it works on JVM objects")
  @CodegenDispatchFallback
  abstract static class EncoderSteps extends ExpressionSerde<Expression> {}
}
