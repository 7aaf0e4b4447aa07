package dev.halley.serdes.hash;

import static dev.halley.annotations.SqlType.BINARY;
import static dev.halley.annotations.SqlType.CALENDAR_INTERVAL;
import static dev.halley.annotations.SqlType.COLLATED_STRING;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.LONG;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.ORDERED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CollationAwareMurmur3Hash;
import org.apache.spark.sql.catalyst.expressions.CollationAwareXxHash64;
import org.apache.spark.sql.catalyst.expressions.Crc32;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.HashExpression;
import org.apache.spark.sql.catalyst.expressions.HiveHash;
import org.apache.spark.sql.catalyst.expressions.Md5;
import org.apache.spark.sql.catalyst.expressions.Murmur3Hash;
import org.apache.spark.sql.catalyst.expressions.Sha1;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;

/** Hashes of any values, and digests of bytes. */
final class HashSerdes {
  private HashSerdes() {}

  /** The kernels take a seed and one value, so a call becomes a chain. */
  @AcceptsTypes(varargs = @Arg({ORDERED, MAP}))
  @Unsupported(
      types = {COLLATED_STRING, CALENDAR_INTERVAL},
      reason = "Spark has rules of its own for hashing that type")
  @CodegenDispatchFallback
  abstract static class Chained<T extends Expression> extends ExpressionSerde<T> {}

  /** Hash partitioning uses the collation-aware class, which is the same on these types. */
  @Serde(of = {Murmur3Hash.class, CollationAwareMurmur3Hash.class})
  @Calls(
      kernel = Kernels.MURMUR3,
      args = {@Arg(INT), @Arg({ORDERED, MAP})})
  abstract static class Murmur3Serde extends Chained<HashExpression<Object>> {
    @Extracts
    static int seed(HashExpression<Object> hash) {
      return (Integer) hash.seed();
    }

    Expr convert(List<Expr> values, int seed) {
      Expr hash = Exprs.literal(seed);
      for (Expr value : values) {
        hash = Exprs.call(Kernels.MURMUR3, hash, value);
      }
      return hash;
    }
  }

  @Serde(of = {XxHash64.class, CollationAwareXxHash64.class})
  @Calls(
      kernel = Kernels.XXHASH64,
      args = {@Arg(LONG), @Arg({ORDERED, MAP})})
  abstract static class XxHash64Serde extends Chained<HashExpression<Object>> {
    @Extracts
    static long seed(HashExpression<Object> hash) {
      return (Long) hash.seed();
    }

    Expr convert(List<Expr> values, long seed) {
      Expr hash = Exprs.literal(seed);
      for (Expr value : values) {
        hash = Exprs.call(Kernels.XXHASH64, hash, value);
      }
      return hash;
    }
  }

  @AcceptsTypes(BINARY)
  @CodegenDispatchFallback
  abstract static class Digest<T extends Expression> extends ExpressionSerde<T> {}

  @Serde(of = Md5.class, kernel = Kernels.MD5)
  abstract static class Md5Serde extends Digest<Md5> {}

  @Serde(of = Sha1.class, kernel = Kernels.SHA1)
  abstract static class Sha1Serde extends Digest<Sha1> {}

  @Serde(of = Crc32.class, kernel = Kernels.CRC32)
  abstract static class Crc32Serde extends Digest<Crc32> {}

  @Serde(of = Sha2.class, kernel = Kernels.SHA2)
  @AcceptsTypes(args = {@Arg(BINARY), @Arg(INT)})
  @CodegenDispatchFallback
  abstract static class Sha2Serde extends ExpressionSerde<Sha2> {}

  @Serde(
      of = StaticInvoke.class,
      target = ExpressionImplUtils.class,
      method = {"aesDecrypt", "aesEncrypt"})
  @Unsupported(reason = "it relies on Java's cryptography providers")
  @CodegenDispatchFallback
  abstract static class Ciphers extends ExpressionSerde<StaticInvoke> {}

  @Serde(of = HiveHash.class)
  @Unsupported(reason = "Halley has no native version of it")
  @CodegenDispatchFallback
  abstract static class Hive extends ExpressionSerde<HiveHash> {}
}
