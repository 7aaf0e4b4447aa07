package dev.halley.serdes.nested;

import static dev.halley.annotations.EvalMode.ANSI;
import static dev.halley.annotations.EvalMode.LEGACY;
import static dev.halley.annotations.SqlType.ARRAY;
import static dev.halley.annotations.SqlType.BYTE;
import static dev.halley.annotations.SqlType.CARRIED;
import static dev.halley.annotations.SqlType.INT;
import static dev.halley.annotations.SqlType.MAP;
import static dev.halley.annotations.SqlType.ORDERED;
import static dev.halley.annotations.SqlType.SHORT;
import static dev.halley.annotations.SqlType.STRUCT;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Arg;
import dev.halley.annotations.Arguments;
import dev.halley.annotations.Calls;
import dev.halley.annotations.CodegenDispatchFallback;
import dev.halley.annotations.EvalMode;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Mode;
import dev.halley.annotations.Serde;
import dev.halley.exec.Scala;
import dev.halley.kernels.Kernels;
import dev.halley.serde.Expr;
import dev.halley.serde.ExpressionSerde;
import dev.halley.serde.Exprs;
import dev.halley.serde.Modes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.MapEntries;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.Size;

/** Making structs and arrays, and reading the members of structs, arrays and maps. */
final class ContainerSerdes {
  private ContainerSerdes() {}

  @Serde(of = GetStructField.class, kernel = Kernels.GET_FIELD)
  @AcceptsTypes(STRUCT)
  @CodegenDispatchFallback
  abstract static class GetStructFieldSerde extends ExpressionSerde<GetStructField> {
    @Extracts
    static int ordinal(GetStructField node) {
      return node.ordinal();
    }
  }

  @Serde(of = GetArrayStructFields.class, kernel = Kernels.GET_FIELDS)
  @AcceptsTypes(args = {@Arg(value = ARRAY, elements = STRUCT)})
  @CodegenDispatchFallback
  abstract static class GetArrayStructFieldsSerde extends ExpressionSerde<GetArrayStructFields> {
    @Extracts
    static int ordinal(GetArrayStructFields node) {
      return node.ordinal();
    }
  }

  @Serde(of = MapKeys.class, kernel = Kernels.MAP_KEYS)
  @AcceptsTypes(MAP)
  @CodegenDispatchFallback
  abstract static class MapKeysSerde extends ExpressionSerde<MapKeys> {}

  @Serde(of = MapValues.class, kernel = Kernels.MAP_VALUES)
  @AcceptsTypes(MAP)
  @CodegenDispatchFallback
  abstract static class MapValuesSerde extends ExpressionSerde<MapValues> {}

  @Serde(of = MapEntries.class, kernel = Kernels.MAP_ENTRIES)
  @AcceptsTypes(MAP)
  @CodegenDispatchFallback
  abstract static class MapEntriesSerde extends ExpressionSerde<MapEntries> {}

  @Serde(of = Size.class, kernel = Kernels.SIZE)
  @AcceptsTypes({ARRAY, MAP})
  @CodegenDispatchFallback
  abstract static class SizeSerde extends ExpressionSerde<Size> {
    @Extracts
    static boolean legacySizeOfNull(Size node) {
      return node.legacySizeOfNull();
    }
  }

  @Serde(
      of = GetArrayItem.class,
      kernel = Kernels.GET_ITEM,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(INT)})
  @AcceptsTypes(
      args = {
        @Arg(ARRAY),
        @Arg(
            value = {BYTE, SHORT},
            castTo = INT)
      })
  @CodegenDispatchFallback
  abstract static class GetArrayItemSerde extends ExpressionSerde<GetArrayItem> {
    @Mode
    static EvalMode mode(GetArrayItem node) {
      return Modes.of(node.failOnError());
    }
  }

  @Serde(of = GetMapValue.class, kernel = Kernels.MAP_VALUE)
  @AcceptsTypes(args = {@Arg(value = MAP, keys = ORDERED), @Arg(keyOf = 0)})
  @CodegenDispatchFallback
  abstract static class GetMapValueSerde extends ExpressionSerde<GetMapValue> {}

  @Serde(
      of = ElementAt.class,
      kernel = Kernels.ELEMENT_AT,
      modes = {LEGACY, ANSI})
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(INT)})
  @AcceptsTypes(args = {@Arg(ARRAY), @Arg(INT), @Arg(elementOf = 0, constant = true)})
  @AcceptsTypes(args = {@Arg(value = MAP, keys = ORDERED), @Arg(keyOf = 0)})
  @CodegenDispatchFallback
  abstract static class ElementAtSerde extends ExpressionSerde<ElementAt> {
    @Mode
    static EvalMode mode(ElementAt node) {
      return Modes.of(node.failOnError());
    }

    @Arguments
    static List<Expression> withDefault(ElementAt node) {
      return node.defaultValueOutOfBound().isEmpty()
          ? List.of(node.left(), node.right())
          : List.of(node.left(), node.right(), node.defaultValueOutOfBound().get());
    }
  }

  @Serde(of = CreateArray.class, kernel = Kernels.CREATE_ARRAY)
  @AcceptsTypes(value = CARRIED, arity = AcceptsTypes.VARIADIC)
  @AcceptsTypes(arity = 0)
  @CodegenDispatchFallback
  abstract static class CreateArraySerde extends ExpressionSerde<CreateArray> {}

  @Serde(of = CreateNamedStruct.class)
  @AcceptsTypes(varargs = @Arg(CARRIED))
  @Calls(kernel = Kernels.CREATE_ARRAY, args = @Arg(CARRIED))
  @Calls(kernel = Kernels.CREATE_STRUCT, varargs = @Arg(ARRAY))
  @CodegenDispatchFallback
  abstract static class CreateNamedStructSerde extends ExpressionSerde<CreateNamedStruct> {
    @Arguments
    static List<Expression> values(CreateNamedStruct node) {
      return Scala.list(node.valExprs());
    }

    Expr convert(List<Expr> values) {
      List<Expr> boxed = new ArrayList<>();
      for (Expr value : values) {
        boxed.add(Exprs.call(Kernels.CREATE_ARRAY, value));
      }
      return Exprs.call(Kernels.CREATE_STRUCT, boxed);
    }
  }
}
