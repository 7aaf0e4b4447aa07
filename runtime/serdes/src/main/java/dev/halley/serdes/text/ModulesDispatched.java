package dev.halley.serdes.text;

import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.Serde;
import dev.halley.annotations.Unsupported;
import dev.halley.serde.ExpressionSerde;
import org.apache.spark.sql.avro.AvroDataToCatalyst;
import org.apache.spark.sql.avro.CatalystDataToAvro;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.protobuf.CatalystDataToProtobuf;
import org.apache.spark.sql.protobuf.ProtobufDataToCatalyst;

/** The functions of Spark's Avro and Protobuf modules. Inactive where Spark lacks the module. */
@Serde(
    of = {
      AvroDataToCatalyst.class,
      CatalystDataToAvro.class,
      CatalystDataToProtobuf.class,
      ProtobufDataToCatalyst.class
    })
@Unsupported(reason = "it relies on that format's Java library")
@CodegenDispatchFallback
abstract class ModulesDispatched extends ExpressionSerde<Expression> {}
