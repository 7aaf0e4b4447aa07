package dev.halley.serdes.text;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.BOOLEAN;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Modes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Conv;
import org.apache.spark.sql.catalyst.expressions.Encode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.Hex;
import org.apache.spark.sql.catalyst.expressions.StringDecode;
import org.apache.spark.sql.catalyst.expressions.UnBase64;
import org.apache.spark.sql.catalyst.expressions.Unhex;
import org.apache.spark.sql.catalyst.expressions.UrlCodec$;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.unsafe.types.UTF8String;

/** Charsets, number bases, Base64 and URL encoding. */
final class EncodingSerdes {
  private EncodingSerdes() {}

  @Serde(
      of = Invoke.class,
      target = UTF8String.class,
      method = "isValid",
      kernel = Kernels.IS_VALID_UTF8)
  @AcceptsTypes(STRING)
  abstract static class IsValidUtf8Serde extends TextSerde<Invoke> {}

  @Serde(
      of = Invoke.class,
      target = UTF8String.class,
      method = "makeValid",
      kernel = Kernels.MAKE_VALID_UTF8)
  @AcceptsTypes(STRING)
  abstract static class MakeValidUtf8Serde extends TextSerde<Invoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = "validateUTF8String",
      kernel = Kernels.VALIDATE_UTF8)
  @AcceptsTypes(STRING)
  abstract static class ValidateUtf8Serde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = "tryValidateUTF8String",
      kernel = Kernels.TRY_VALIDATE_UTF8)
  @AcceptsTypes(STRING)
  abstract static class TryValidateUtf8Serde extends TextSerde<StaticInvoke> {}

  /** The call's arguments are the value, the charset, and two legacy settings. */
  abstract static class Transcoding extends TextSerde<StaticInvoke> {
    private static final Map<String, Integer> HIGHEST_CODE_POINTS =
        Map.of("us-ascii", 0x7f, "iso-8859-1", 0xff, "utf-8", Character.MAX_CODE_POINT);

    @Arguments
    static List<Expression> arguments(StaticInvoke call) {
      return List.of(call.arguments().apply(0), call.arguments().apply(1));
    }

    @Requires(reason = "the charset must be the constant UTF-8, US-ASCII or ISO-8859-1")
    static Optional<Integer> highestCodePoint(StaticInvoke call) {
      return constantText(call.arguments().apply(1))
          .map(name -> HIGHEST_CODE_POINTS.get(name.toLowerCase(Locale.ROOT)));
    }

    @Unsupported(
        reason = "Halley does not replace characters that it cannot convert",
        remedy = "spark.sql.legacy.codingErrorAction=false")
    static boolean replacesFaults(StaticInvoke call) {
      return constant(call.arguments().apply(3), Boolean.class).orElse(true);
    }
  }

  @Serde(of = StaticInvoke.class, target = Encode.class, method = "encode", kernel = Kernels.ENCODE)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(value = STRING, constant = true)})
  abstract static class EncodeSerde extends Transcoding {}

  @Serde(
      of = StaticInvoke.class,
      target = StringDecode.class,
      method = "decode",
      kernel = Kernels.DECODE)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(value = STRING, constant = true)})
  abstract static class DecodeSerde extends Transcoding {}

  @Serde(of = Hex.class, kernel = Kernels.HEX)
  @AcceptsTypes({LONG, STRING, BINARY})
  abstract static class HexSerde extends TextSerde<Hex> {}

  @Serde(of = Unhex.class, kernel = Kernels.UNHEX)
  @AcceptsTypes(STRING)
  abstract static class UnhexSerde extends TextSerde<Unhex> {
    @Extracts
    static boolean isStrict(Unhex unhex) {
      return unhex.failOnError();
    }
  }

  @Serde(of = StaticInvoke.class, target = Base64.class, method = "encode", kernel = Kernels.BASE64)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(BOOLEAN)})
  abstract static class Base64Serde extends TextSerde<StaticInvoke> {}

  @Serde(of = UnBase64.class, kernel = Kernels.UNBASE64)
  @AcceptsTypes(STRING)
  abstract static class UnBase64Serde extends TextSerde<UnBase64> {
    @Extracts
    static boolean isStrict(UnBase64 unbase64) {
      return unbase64.failOnError();
    }
  }

  @Serde(
      of = StaticInvoke.class,
      target = UrlCodec$.class,
      method = "encode",
      kernel = Kernels.URL_ENCODE)
  @AcceptsTypes(STRING)
  abstract static class UrlEncodeSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = UrlCodec$.class,
      method = "decode",
      kernel = Kernels.URL_DECODE)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(BOOLEAN)})
  abstract static class UrlDecodeSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = Conv.class,
      kernel = Kernels.CONV,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT), @Arg(INT)})
  abstract static class ConvSerde extends TextSerde<Conv> {
    @Mode
    static EvalMode mode(Conv conv) {
      return Modes.of(conv.ansiEnabled());
    }
  }
}
