package dev.halley.serdes.text;

import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.STRING;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Requires;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.engine.DefaultLocale;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Ascii;
import org.apache.spark.sql.catalyst.expressions.Chr;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.InitCap;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Mask;
import org.apache.spark.sql.catalyst.expressions.SoundEx;
import org.apache.spark.sql.catalyst.expressions.StringTranslate;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.internal.SQLConf;

/** Functions that read or rewrite a string character by character. */
final class CharacterSerdes {
  private CharacterSerdes() {}

  @AcceptsTypes(STRING)
  abstract static class CaseMapping<T extends Expression> extends TextSerde<T> {

    @Unsupported(
        reason = "Halley follows ICU's case mappings, which are off",
        remedy = "spark.sql.icu.caseMappings.enabled=true")
    static boolean usesJvmMappings(Expression node, Settings settings) {
      return !(Boolean) settings.sql().getConf(SQLConf.ICU_CASE_MAPPINGS_ENABLED());
    }

    @Unsupported(reason = "the language of the JVM's default locale has case rules of its own")
    static boolean usesLocalRules(Expression node) {
      return DefaultLocale.hasCaseRules();
    }

    @Override
    public boolean followsLocale() {
      return true;
    }
  }

  @Serde(of = Upper.class, kernel = Kernels.UPPER)
  abstract static class UpperSerde extends CaseMapping<Upper> {
    @Extracts
    static String[] upper(Upper node) {
      return TextTables.Cases.UPPER;
    }
  }

  abstract static class Lowering<T extends Expression> extends CaseMapping<T> {
    @Extracts
    static String[] lower(Expression node) {
      return TextTables.Cases.LOWER;
    }

    @Extracts
    static String cased(Expression node) {
      return TextTables.Cases.CASED;
    }

    @Extracts
    static String ignorable(Expression node) {
      return TextTables.Cases.IGNORABLE;
    }
  }

  @Serde(of = Lower.class, kernel = Kernels.LOWER)
  abstract static class LowerSerde extends Lowering<Lower> {}

  @Serde(of = InitCap.class, kernel = Kernels.INITCAP)
  abstract static class InitCapSerde extends Lowering<InitCap> {
    @Extracts
    static String[] title(InitCap node) {
      return TextTables.Cases.TITLE;
    }
  }

  @Serde(of = Mask.class, kernel = Kernels.MASK)
  @AcceptsTypes(STRING)
  abstract static class MaskSerde extends TextSerde<Mask> {
    @Arguments
    static List<Expression> arguments(Mask mask) {
      return List.of(mask.input());
    }

    @Extracts
    static String upper(Mask mask) {
      return TextTables.Categories.UPPER;
    }

    @Extracts
    static String lower(Mask mask) {
      return TextTables.Categories.LOWER;
    }

    @Extracts
    static String digits(Mask mask) {
      return TextTables.Categories.DIGIT;
    }

    /** A null mask, which keeps its characters, travels as an empty one. */
    @Requires(reason = "each mask must be a literal character")
    static Optional<String[]> masks(Mask mask) {
      List<Expression> masks =
          List.of(mask.upperChar(), mask.lowerChar(), mask.digitChar(), mask.otherChar());
      return Optional.of(masks)
          .filter(all -> all.stream().allMatch(Literal.class::isInstance))
          .map(all -> all.stream().map(each -> constantText(each).orElse("")).toList())
          .map(texts -> texts.toArray(String[]::new));
    }
  }

  @Serde(of = Ascii.class, kernel = Kernels.ASCII)
  @AcceptsTypes(STRING)
  abstract static class AsciiSerde extends TextSerde<Ascii> {}

  @Serde(of = Chr.class, kernel = Kernels.CHR)
  @AcceptsTypes(LONG)
  abstract static class ChrSerde extends TextSerde<Chr> {}

  @Serde(of = SoundEx.class, kernel = Kernels.SOUNDEX)
  @AcceptsTypes(STRING)
  abstract static class SoundexSerde extends TextSerde<SoundEx> {}

  @Serde(of = StringTranslate.class, kernel = Kernels.TRANSLATE)
  @AcceptsTypes(value = STRING, arity = 3)
  abstract static class TranslateSerde extends TextSerde<StringTranslate> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = "isLuhnNumber",
      kernel = Kernels.LUHN_CHECK)
  @AcceptsTypes(STRING)
  abstract static class LuhnCheckSerde extends TextSerde<StaticInvoke> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = "quote",
      kernel = Kernels.QUOTE)
  @AcceptsTypes(STRING)
  abstract static class QuoteSerde extends TextSerde<StaticInvoke> {}
}
