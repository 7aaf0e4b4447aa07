package dev.halley.exec.scan;

import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.catalyst.json.JSONOptionsInRead;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.internal.SQLConf;

/** The options of a relation of CSV or JSON files. Each throws as Spark does if one is invalid. */
public final class TextOptions {
  private TextOptions() {}

  public static CSVOptions csv(HadoopFsRelation files) {
    SQLConf sql = files.sparkSession().sessionState().conf();
    return new CSVOptions(
        files.options(),
        sql.csvColumnPruning(),
        sql.sessionLocalTimeZone(),
        sql.columnNameOfCorruptRecord());
  }

  public static JSONOptions json(HadoopFsRelation files) {
    SQLConf sql = files.sparkSession().sessionState().conf();
    return new JSONOptionsInRead(
        files.options(), sql.sessionLocalTimeZone(), sql.columnNameOfCorruptRecord());
  }
}
