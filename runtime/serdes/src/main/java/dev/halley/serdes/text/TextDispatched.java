package dev.halley.serdes.text;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Collate;
import org.apache.spark.sql.catalyst.expressions.CollationKey;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.FormatNumber;
import org.apache.spark.sql.catalyst.expressions.PrintToStderr;
import org.apache.spark.sql.catalyst.expressions.ResolvedCollation;
import org.apache.spark.sql.catalyst.expressions.StringToMap;
import org.apache.spark.sql.catalyst.expressions.ToCharacter;
import org.apache.spark.sql.catalyst.expressions.ToNumber;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.catalyst.expressions.TryToNumber;
import org.apache.spark.sql.catalyst.expressions.TypeOf;
import org.apache.spark.sql.catalyst.expressions.json.SchemaOfJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** The functions on text that have no kernel, and run in the dispatcher. */
final class TextDispatched {

  private TextDispatched() {}

  @CodegenDispatchFallback
  abstract static class Dispatched extends ExpressionSerde<Expression> {}

  @Serde(of = FormatNumber.class)
  @Unsupported(reason = "it relies on Java's formatters")
  abstract static class JavaFormats extends Dispatched {}

  @Serde(of = {ToNumber.class, TryToNumber.class, ToCharacter.class})
  @Unsupported(reason = "Halley has no native version of SQL number formats")
  abstract static class NumberFormats extends Dispatched {}

  @Serde(of = StringToMap.class)
  @Unsupported(reason = "Halley has no native version of it")
  abstract static class TextToMap extends Dispatched {}

  @Serde(of = StaticInvoke.class, target = ExpressionImplUtils.class, method = "getSentences")
  @Unsupported(reason = "it relies on Java's sentence rules")
  abstract static class Sentences extends Dispatched {}

  @Serde(of = Invoke.class, target = SchemaOfJsonEvaluator.class, method = "evaluate")
  @Unsupported(reason = "it relies on Spark's inference of schemas")
  abstract static class SchemaOfJson extends Dispatched {}

  @Serde(of = {Collate.class, CollationKey.class, ResolvedCollation.class})
  @Unsupported(reason = "it relies on Spark's collation library")
  @CodegenDispatchFallback
  abstract static class Collations extends ExpressionSerde<Expression> {}

  @Serde(of = {PrintToStderr.class, ToPrettyString.class, TypeOf.class})
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Printing extends ExpressionSerde<Expression> {}
}
