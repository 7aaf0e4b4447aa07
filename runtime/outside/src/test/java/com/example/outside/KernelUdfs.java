package com.example.outside;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.DATE;
import static dev.halley.annotations.SqlType.DOUBLE;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Wrapped;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;

/** The JVM's side of the kernels in native/outside. */
@SuppressWarnings("serial")
final class KernelUdfs {
  private KernelUdfs() {}

  @CodegenDispatchFallback
  abstract static class Named extends ExpressionSerde<ScalaUDF> {
    @Override
    public Wrapped wrapped(ScalaUDF udf) {
      return Wrapped.function(udf);
    }
  }

  static class Root implements UDF1<Double, Double> {
    @Override
    public Double call(Double number) {
      return number == null ? null : Math.sqrt(number);
    }
  }

  @Serde(of = ScalaUDF.class, target = Root.class, method = "root", kernel = OutsideKernels.ROOT)
  @AcceptsTypes(DOUBLE)
  abstract static class RootSerde extends Named {}

  static final class Label implements UDF2<String, Long, String> {
    @Override
    public String call(String text, Long number) {
      return text == null || text.isEmpty() ? null : text + ":" + (number == null ? -1 : number);
    }
  }

  @Serde(of = ScalaUDF.class, target = Label.class, method = "label", kernel = OutsideKernels.LABEL)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(LONG)})
  abstract static class LabelSerde extends Named {}

  static final class Noon implements UDF1<LocalDate, Instant> {
    @Override
    public Instant call(LocalDate day) {
      return day == null ? null : day.atTime(12, 0).toInstant(ZoneOffset.UTC);
    }
  }

  @Serde(of = ScalaUDF.class, target = Noon.class, method = "noon", kernel = OutsideKernels.NOON)
  @AcceptsTypes(DATE)
  abstract static class NoonSerde extends Named {}

  static final class Same implements UDF1<Object, Object> {
    @Override
    public Object call(Object texts) {
      return texts;
    }
  }

  @Serde(of = ScalaUDF.class, target = Same.class, method = "same", kernel = OutsideKernels.SAME)
  @AcceptsTypes(args = @Arg(value = ARRAY, elements = STRING))
  abstract static class SameSerde extends Named {}

  static final class Faulty implements UDF1<Integer, Integer> {
    @Override
    public Integer call(Integer number) {
      return number;
    }
  }

  @Serde(
      of = ScalaUDF.class,
      target = Faulty.class,
      method = "faulty",
      kernel = OutsideKernels.FAULTY)
  @AcceptsTypes(INT)
  abstract static class FaultySerde extends Named {}

  static final class UnbuiltRoot extends Root {}

  @Serde(
      of = ScalaUDF.class,
      target = UnbuiltRoot.class,
      method = "root",
      kernel = "com.example.outside.Unbuilt.root")
  @AcceptsTypes(DOUBLE)
  abstract static class UnbuiltSerde extends Named {}

  static final class StaleRoot extends Root {}

  @Serde(
      of = ScalaUDF.class,
      target = StaleRoot.class,
      method = "root",
      kernel = "com.example.outside.Stale.root")
  @AcceptsTypes(DOUBLE)
  abstract static class StaleSerde extends Named {}

  static final class FutureRoot extends Root {}

  @Serde(
      of = ScalaUDF.class,
      target = FutureRoot.class,
      method = "root",
      kernel = "com.example.outside.Future.root")
  @AcceptsTypes(DOUBLE)
  abstract static class FutureSerde extends Named {}
}
