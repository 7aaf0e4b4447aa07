package com.example;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.TypeCheckResult;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ImplicitCastInputTypes;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.AbstractDataType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Cuts a text that is longer than a width, and ends it with an ellipsis. */
public final class Abbreviate extends Expression
    implements ImplicitCastInputTypes, CodegenFallback, Serializable {
  static final String ELLIPSIS = "…";

  private static final long serialVersionUID = 1;

  final Expression text;
  final Expression width;

  public Abbreviate(Expression text, Expression width) {
    this.text = text;
    this.width = width;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    if (!(text.eval(row) instanceof UTF8String whole)
        || !(width.eval(row) instanceof Integer most)) {
      return null;
    }
    return whole.numChars() <= most
        ? whole
        : UTF8String.concat(
            whole.substring(0, Math.max(most, 1) - 1), UTF8String.fromString(ELLIPSIS));
  }

  @Override
  public Seq<AbstractDataType> inputTypes() {
    return seq(List.of(DataTypes.StringType, DataTypes.IntegerType));
  }

  @Override
  public DataType dataType() {
    return DataTypes.StringType;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  // A Scala case class gets the rest from its compiler.

  @Override
  public TypeCheckResult checkInputDataTypes() {
    return ImplicitCastInputTypes.super.checkInputDataTypes();
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return CodegenFallback.super.doGenCode(context, result);
  }

  @Override
  public Seq<Expression> children() {
    return seq(List.of(text, width));
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new Abbreviate(children.apply(0), children.apply(1));
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int position) {
    return children().apply(position);
  }

  @Override
  public boolean canEqual(@Nullable Object other) {
    return other instanceof Abbreviate;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Abbreviate that && children().equals(that.children());
  }

  @Override
  public int hashCode() {
    return Objects.hash(text, width);
  }

  private static <T> Seq<T> seq(List<T> items) {
    return CollectionConverters.asScala(items).toList();
  }
}
