package dev.halley.testkit.tpc;

import com.google.common.collect.Iterators;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** A TPC-H table. */
record TpchGenerator(String name, double scale) implements GeneratedTable {
  private static final DecimalType MONEY = DataTypes.createDecimalType(12, 2);

  static List<GeneratedTable> tables(double scale) {
    return TpchTable.getTables().stream()
        .<GeneratedTable>map(table -> new TpchGenerator(table.getTableName(), scale))
        .toList();
  }

  @Override
  public StructType schema() {
    StructType schema = new StructType();
    for (TpchColumn<?> column : TpchTable.getTable(name).getColumns()) {
      schema = schema.add(column.getColumnName(), type(column));
    }
    return schema;
  }

  @Override
  public long size() {
    int atScaleOne =
        switch (name) {
          case "lineitem" -> 6_000_000;
          case "orders" -> 1_500_000;
          case "partsupp" -> 800_000;
          case "part" -> 200_000;
          case "customer" -> 150_000;
          case "supplier" -> 10_000;
          default -> 0;
        };
    return Math.max(25, (long) (atScaleOne * scale));
  }

  @Override
  public Iterator<InternalRow> rows(int part, int parts) {
    return rows(TpchTable.getTable(name), part, parts);
  }

  private <E extends TpchEntity> Iterator<InternalRow> rows(
      TpchTable<E> table, int part, int parts) {
    List<TpchColumn<E>> columns = table.getColumns();
    return Iterators.transform(
        table.createGenerator(scale, part, parts).iterator(),
        entity -> {
          Object[] values = new Object[columns.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = value(columns.get(i), entity);
          }
          return new GenericInternalRow(values);
        });
  }

  private static DataType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> DataTypes.LongType;
      case INTEGER -> DataTypes.IntegerType;
      case DATE -> DataTypes.DateType;
      case DOUBLE -> MONEY;
      case VARCHAR -> DataTypes.StringType;
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Long.valueOf(column.getIdentifier(entity));
      case INTEGER -> Integer.valueOf(column.getInteger(entity));
      case DATE -> Integer.valueOf(column.getDate(entity));
      case DOUBLE ->
          Decimal.apply(
              Math.round(column.getDouble(entity) * 100), MONEY.precision(), MONEY.scale());
      case VARCHAR -> UTF8String.fromString(column.getString(entity));
    };
  }
}
