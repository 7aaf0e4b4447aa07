package dev.halley.serdes.text;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.CsvToStructs;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.StructsToCsv;
import org.apache.spark.sql.catalyst.expressions.StructsToXml;
import org.apache.spark.sql.catalyst.expressions.XmlToStructs;
import org.apache.spark.sql.catalyst.expressions.csv.SchemaOfCsvEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.expressions.variant.SchemaOfVariant$;
import org.apache.spark.sql.catalyst.expressions.variant.ToVariantObject;
import org.apache.spark.sql.catalyst.expressions.variant.VariantExpressionEvalUtils$;
import org.apache.spark.sql.catalyst.expressions.variant.VariantGet;
import org.apache.spark.sql.catalyst.expressions.xml.XPathEvaluator;
import org.apache.spark.sql.catalyst.expressions.xml.XmlExpressionEvalUtils$;

/** CSV, XML and variant functions. */
final class FormatsDispatched {
  private FormatsDispatched() {}

  @Serde(of = {CsvToStructs.class, StructsToCsv.class, StructsToXml.class, XmlToStructs.class})
  @Unsupported(reason = "it relies on Spark's CSV and XML libraries")
  @CodegenDispatchFallback
  abstract static class CsvAndXml extends ExpressionSerde<Expression> {}

  @Serde(of = Invoke.class, target = SchemaOfCsvEvaluator.class, method = "evaluate")
  @Unsupported(reason = "it relies on Spark's CSV and XML libraries")
  @CodegenDispatchFallback
  abstract static class CsvSchema extends ExpressionSerde<Invoke> {}

  @Serde(of = StaticInvoke.class, target = XmlExpressionEvalUtils$.class, method = "schemaOfXml")
  @Unsupported(reason = "it relies on Spark's CSV and XML libraries")
  @CodegenDispatchFallback
  abstract static class XmlSchema extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = Invoke.class, target = XPathEvaluator.class, method = "evaluate")
  @Unsupported(reason = "it relies on Java's XPath library")
  @CodegenDispatchFallback
  abstract static class XPath extends ExpressionSerde<Invoke> {}

  @Serde(of = {ToVariantObject.class, VariantGet.class})
  @Unsupported(reason = "it relies on Spark's variant library")
  @CodegenDispatchFallback
  abstract static class VariantAccess extends ExpressionSerde<Expression> {}

  @Serde(
      of = StaticInvoke.class,
      target = VariantExpressionEvalUtils$.class,
      method = {"isVariantNull", "parseJson"})
  @Unsupported(reason = "it relies on Spark's variant library")
  @CodegenDispatchFallback
  abstract static class VariantParsing extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = StaticInvoke.class, target = SchemaOfVariant$.class, method = "schemaOfVariant")
  @Unsupported(reason = "it relies on Spark's variant library")
  @CodegenDispatchFallback
  abstract static class VariantSchema extends ExpressionSerde<StaticInvoke> {}
}
