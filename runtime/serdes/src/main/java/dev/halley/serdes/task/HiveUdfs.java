package dev.halley.serdes.task;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.hive.HiveGenericUDF;
import org.apache.spark.sql.hive.HiveSimpleUDF;

/** Inactive where Spark has no Hive. */
@Serde(of = {HiveSimpleUDF.class, HiveGenericUDF.class})
@Unsupported(reason = "it calls a Hive UDF")
@CodegenDispatchFallback
abstract class HiveUdfs extends ExpressionSerde<Expression> {}
