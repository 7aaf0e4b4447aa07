package com.example;

import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Tuple3;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/**
 * Adds {@code abbreviate} to each session. Spark finds this class through {@code
 * META-INF/services}.
 */
public final class AbbreviateFunction implements SparkSessionExtensionsProvider {
  private static final String NAME = "abbreviate";

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectFunction(
        new Tuple3<>(
            new FunctionIdentifier(NAME),
            new ExpressionInfo(Abbreviate.class.getName(), NAME),
            AbbreviateFunction::build));
    return BoxedUnit.UNIT;
  }

  private static Expression build(Seq<Expression> arguments) {
    if (arguments.size() != 2) {
      throw new IllegalArgumentException(NAME + " takes a text and a width");
    }
    return new Abbreviate(arguments.apply(0), arguments.apply(1));
  }
}
