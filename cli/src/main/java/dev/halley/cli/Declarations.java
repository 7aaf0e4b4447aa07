package dev.halley.cli;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.command.InsertIntoDataSourceDirCommand;

/** Lets the later statements of a script see its tables and settings, without writing any data. */
final class Declarations {
  /** The parser's nodes for statements that change only the session or its catalog. */
  private static final Set<String> HARMLESS =
      Set.of(
          "SetCommand",
          "ResetCommand",
          "SetCatalogAndNamespace",
          "SetNamespaceCommand",
          "CreateNamespace",
          "CreateTable",
          "CreateView",
          "CreateViewCommand",
          "CreateTempViewUsing",
          "CreateUserDefinedFunction",
          "CreateSQLFunctionCommand",
          "CreateVariable",
          "DropView");

  private Declarations() {}

  /** Runs a parsed statement if it is a declaration, and says whether it was. */
  static boolean run(SparkSession spark, LogicalPlan statement) {
    boolean harmless = HARMLESS.contains(statement.nodeName());
    if (harmless) {
      Dataset.ofRows(spark, statement);
    }
    return harmless;
  }

  /** The query whose result a statement would write, if there is one. */
  static List<LogicalPlan> queriesIn(SparkSession spark, LogicalPlan statement) {
    LogicalPlan command = analyzed(spark, statement);
    if (command instanceof DataWritingCommand write) {
      return List.of(write.query());
    } else if (command instanceof CreateDataSourceTableAsSelectCommand create) {
      return List.of(create.query());
    } else if (command instanceof InsertIntoDataSourceDirCommand insert) {
      return List.of(insert.query());
    }
    return List.of();
  }

  /** Declares the table of a CREATE TABLE AS SELECT, empty and in the throw-away warehouse. */
  static void declareResult(SparkSession spark, LogicalPlan statement) {
    if (analyzed(spark, statement) instanceof CreateDataSourceTableAsSelectCommand create) {
      spark
          .catalog()
          .createTable(
              create.table().identifier().quotedString(),
              create.table().provider().get(),
              create.query().schema(),
              Map.of());
    }
  }

  private static LogicalPlan analyzed(SparkSession spark, LogicalPlan statement) {
    return spark.sessionState().executePlan(statement, CommandExecutionMode.SKIP()).analyzed();
  }
}
