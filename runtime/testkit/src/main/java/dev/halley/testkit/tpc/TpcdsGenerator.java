package dev.halley.testkit.tpc;

import com.google.common.collect.Iterators;
import io.trino.tpcds.Results;
import io.trino.tpcds.Scaling;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A TPC-DS table. The standard has no scale below 1, and keeps 1.9 million customer demographics at
 * every scale. Below 1 that table shrinks with the others here, and its keys wrap around.
 */
record TpcdsGenerator(Table table, double scale) implements GeneratedTable {
  static List<GeneratedTable> tables(double scale) {
    return Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .<GeneratedTable>map(table -> new TpcdsGenerator(table, scale))
        .toList();
  }

  @Override
  public String name() {
    return table.getName();
  }

  @Override
  public StructType schema() {
    StructType schema = new StructType();
    for (Column column : table.getColumns()) {
      // Spark's queries predate the renaming of this column.
      String name = column.getName().replace("c_last_review_date_sk", "c_last_review_date");
      schema = schema.add(name, type(column.getType()));
    }
    return schema;
  }

  @Override
  public long size() {
    Scaling scaling = new Scaling(scale);
    return switch (table) {
      case CUSTOMER_DEMOGRAPHICS -> demographics();
      // The generator counts these in orders, of about ten lines each.
      case STORE_SALES, CATALOG_SALES, WEB_SALES -> 10 * scaling.getRowCount(table);
      default -> scaling.getRowCount(table.isChild() ? table.getParent() : table);
    };
  }

  @Override
  public Iterator<InternalRow> rows(int part, int parts) {
    Session session = Session.getDefaultSession().withScale(scale).withTable(table);
    long count =
        table == Table.CUSTOMER_DEMOGRAPHICS
            ? demographics()
            : session.getScaling().getRowCount(table);
    Results results =
        Results.constructResults(
            table, count * (part - 1) / parts + 1, count * part / parts, session);
    List<Function<String, Object>> parsers =
        Arrays.stream(schema().fields()).map(this::parser).toList();
    return Iterators.transform(
        results.iterator(),
        rows -> {
          Object[] values = new Object[parsers.size()];
          for (int i = 0; i < values.length; i++) {
            String text = rows.get(0).get(i);
            if (text != null && !text.isEmpty()) {
              values[i] = parsers.get(i).apply(text);
            }
          }
          return new GenericInternalRow(values);
        });
  }

  private long demographics() {
    long all = new Scaling(1).getRowCount(Table.CUSTOMER_DEMOGRAPHICS);
    return Math.max(1, (long) (all * Math.min(1, scale)));
  }

  private static DataType type(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> DataTypes.IntegerType;
      case DATE -> DataTypes.DateType;
      case DECIMAL ->
          DataTypes.createDecimalType(
              type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case CHAR, VARCHAR, TIME -> DataTypes.StringType;
    };
  }

  private Function<String, Object> parser(StructField field) {
    if (field.name().endsWith("_cdemo_sk")) {
      long keys = demographics();
      return text -> (int) ((Long.parseLong(text) - 1) % keys + 1);
    } else if (field.dataType() instanceof IntegerType) {
      return Integer::valueOf;
    } else if (field.dataType() instanceof DateType) {
      return text -> (int) LocalDate.parse(text).toEpochDay();
    } else if (field.dataType() instanceof DecimalType decimal) {
      return text -> Decimal.apply(new BigDecimal(text), decimal.precision(), decimal.scale());
    }
    return UTF8String::fromString;
  }
}
