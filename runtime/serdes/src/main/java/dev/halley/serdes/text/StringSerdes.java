package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import org.apache.spark.sql.catalyst.expressions.BitLength;
import org.apache.spark.sql.catalyst.expressions.ConcatWs;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.Elt;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FindInSet;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Levenshtein;
import org.apache.spark.sql.catalyst.expressions.OctetLength;
import org.apache.spark.sql.catalyst.expressions.Overlay;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.StringInstr;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringLocate;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.expressions.StringReplace;
import org.apache.spark.sql.catalyst.expressions.StringSpace;
import org.apache.spark.sql.catalyst.expressions.StringSplitSQL;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.SubstringIndex;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.apache.spark.unsafe.types.ByteArray;
import scala.jdk.javaapi.CollectionConverters;

/** Functions that cut, join, pad, search and measure strings and binaries. */
final class StringSerdes {
  private static final String OTHER_NODE =
      "Spark has one node for strings and another for binaries";

  private StringSerdes() {}

  @Serde(of = Substring.class, kernel = Kernels.SUBSTRING)
  @AcceptsTypes(args = {@Arg({STRING, BINARY}), @Arg(INT), @Arg(INT)})
  abstract static class SubstringSerde extends TextSerde<Substring> {}

  @Serde(of = SubstringIndex.class, kernel = Kernels.SUBSTRING_INDEX)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(STRING), @Arg(INT)})
  abstract static class SubstringIndexSerde extends TextSerde<SubstringIndex> {}

  @AcceptsTypes(STRING)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class Trimming<T extends Expression> extends TextSerde<T> {}

  @Serde(of = StringTrim.class, kernel = Kernels.TRIM)
  abstract static class TrimSerde extends Trimming<StringTrim> {}

  @Serde(of = StringTrimLeft.class, kernel = Kernels.LTRIM)
  abstract static class TrimLeftSerde extends Trimming<StringTrimLeft> {}

  @Serde(of = StringTrimRight.class, kernel = Kernels.RTRIM)
  abstract static class TrimRightSerde extends Trimming<StringTrimRight> {}

  @Serde(of = StartsWith.class, kernel = Kernels.STARTS_WITH, narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class StartsWithSerde extends TextSerde<StartsWith> {}

  @Serde(of = EndsWith.class, kernel = Kernels.ENDS_WITH, narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class EndsWithSerde extends TextSerde<EndsWith> {}

  @Serde(of = Contains.class, kernel = Kernels.CONTAINS, narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class ContainsSerde extends TextSerde<Contains> {}

  @Serde(
      of = StaticInvoke.class,
      target = ByteArrayMethods.class,
      method = "startsWith",
      kernel = Kernels.STARTS_WITH,
      narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = BINARY, arity = 2)
  abstract static class BinaryStartsWithSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ByteArrayMethods.class,
      method = "endsWith",
      kernel = Kernels.ENDS_WITH,
      narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = BINARY, arity = 2)
  abstract static class BinaryEndsWithSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ByteArrayMethods.class,
      method = "contains",
      kernel = Kernels.CONTAINS,
      narrowerBecause = OTHER_NODE)
  @AcceptsTypes(value = BINARY, arity = 2)
  abstract static class BinaryContainsSerde extends TextSerde<StaticInvoke> {}

  @Serde(of = StringLPad.class, kernel = Kernels.LPAD, narrowerBecause = OTHER_NODE)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT), @Arg(STRING)})
  abstract static class LeftPadSerde extends TextSerde<StringLPad> {}

  @Serde(of = StringRPad.class, kernel = Kernels.RPAD, narrowerBecause = OTHER_NODE)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT), @Arg(STRING)})
  abstract static class RightPadSerde extends TextSerde<StringRPad> {}

  @Serde(
      of = StaticInvoke.class,
      target = ByteArray.class,
      method = "lpad",
      kernel = Kernels.LPAD,
      narrowerBecause = OTHER_NODE)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(INT), @Arg(BINARY)})
  abstract static class BinaryLeftPadSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ByteArray.class,
      method = "rpad",
      kernel = Kernels.RPAD,
      narrowerBecause = OTHER_NODE)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(INT), @Arg(BINARY)})
  abstract static class BinaryRightPadSerde extends TextSerde<StaticInvoke> {}

  /** The checks that Spark puts around {@code CHAR} and {@code VARCHAR} columns. */
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT)})
  abstract static class LengthRule extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = CharVarcharCodegenUtils.class,
      method = "readSidePadding",
      kernel = Kernels.CHAR_READ)
  abstract static class CharReadSerde extends LengthRule {}

  @Serde(
      of = StaticInvoke.class,
      target = CharVarcharCodegenUtils.class,
      method = "charTypeWriteSideCheck",
      kernel = Kernels.CHAR_WRITE)
  abstract static class CharWriteSerde extends LengthRule {}

  @Serde(
      of = StaticInvoke.class,
      target = CharVarcharCodegenUtils.class,
      method = "varcharTypeWriteSideCheck",
      kernel = Kernels.VARCHAR_WRITE)
  abstract static class VarcharWriteSerde extends LengthRule {}

  @Serde(of = ConcatWs.class, kernel = Kernels.CONCAT_WS)
  @AcceptsTypes(value = STRING, arity = AcceptsTypes.VARIADIC)
  @AcceptsTypes(args = @Arg(STRING), varargs = @Arg(value = ARRAY, nested = STRING))
  abstract static class ConcatWsSerde extends TextSerde<ConcatWs> {
    @Unsupported(reason = "the pieces must be all strings or all arrays (a bare NULL is an array)")
    static boolean mixesPieces(ConcatWs concat) {
      return CollectionConverters.asJava(concat.children()).stream()
              .skip(1)
              .map(piece -> piece.dataType() instanceof ArrayType)
              .distinct()
              .count()
          > 1;
    }
  }

  @Serde(
      of = Elt.class,
      kernel = Kernels.ELT,
      modes = {EvalMode.LEGACY, EvalMode.ANSI})
  @AcceptsTypes(
      args = {@Arg(INT), @Arg(STRING)},
      varargs = @Arg(STRING))
  @AcceptsTypes(
      args = {@Arg(INT), @Arg(BINARY)},
      varargs = @Arg(BINARY))
  abstract static class EltSerde extends TextSerde<Elt> {
    @Mode
    static EvalMode mode(Elt elt) {
      return elt.failOnError() ? EvalMode.ANSI : EvalMode.LEGACY;
    }
  }

  @Serde(of = Overlay.class, kernel = Kernels.OVERLAY)
  @AcceptsTypes(args = {@Arg({STRING, BINARY}), @Arg(sameAs = 0), @Arg(INT), @Arg(INT)})
  abstract static class OverlaySerde extends TextSerde<Overlay> {}

  @Serde(of = StringRepeat.class, kernel = Kernels.REPEAT)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(INT)})
  abstract static class RepeatSerde extends TextSerde<StringRepeat> {}

  @Serde(of = StringReplace.class, kernel = Kernels.REPLACE)
  @AcceptsTypes(value = STRING, arity = 3)
  abstract static class ReplaceSerde extends TextSerde<StringReplace> {}

  @Serde(of = StringSpace.class, kernel = Kernels.SPACE)
  @AcceptsTypes(INT)
  abstract static class SpaceSerde extends TextSerde<StringSpace> {}

  @Serde(of = Empty2Null.class, kernel = Kernels.EMPTY_TO_NULL)
  @AcceptsTypes(STRING)
  abstract static class EmptyToNullSerde extends TextSerde<Empty2Null> {}

  @Serde(of = StringInstr.class, kernel = Kernels.INSTR)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class InstrSerde extends TextSerde<StringInstr> {}

  @Serde(of = StringLocate.class, kernel = Kernels.LOCATE)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(STRING), @Arg(INT)})
  abstract static class LocateSerde extends TextSerde<StringLocate> {}

  @Serde(of = FindInSet.class, kernel = Kernels.FIND_IN_SET)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class FindInSetSerde extends TextSerde<FindInSet> {}

  /** Spark rewrites {@code split_part} into an element of this. */
  @Serde(of = StringSplitSQL.class, kernel = Kernels.SPLIT_AT_TEXT)
  @AcceptsTypes(value = STRING, arity = 2)
  abstract static class SplitAtTextSerde extends TextSerde<StringSplitSQL> {}

  @Serde(of = Levenshtein.class, kernel = Kernels.LEVENSHTEIN)
  @AcceptsTypes(value = STRING, arity = 2)
  @AcceptsTypes(args = {@Arg(STRING), @Arg(STRING), @Arg(INT)})
  abstract static class LevenshteinSerde extends TextSerde<Levenshtein> {}

  @Serde(of = Length.class, kernel = Kernels.LENGTH)
  @AcceptsTypes({STRING, BINARY})
  abstract static class LengthSerde extends TextSerde<Length> {}

  @Serde(of = OctetLength.class, kernel = Kernels.OCTET_LENGTH)
  @AcceptsTypes({STRING, BINARY})
  abstract static class OctetLengthSerde extends TextSerde<OctetLength> {}

  @Serde(of = BitLength.class, kernel = Kernels.BIT_LENGTH)
  @AcceptsTypes({STRING, BINARY})
  abstract static class BitLengthSerde extends TextSerde<BitLength> {}
}
