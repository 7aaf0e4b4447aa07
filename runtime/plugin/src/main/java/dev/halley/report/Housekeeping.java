package dev.halley.report;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells the queries that a table format runs for its own records from those over users' rows. It
 * goes by text, which is all that an event log has.
 *
 * @param records matches the name and the columns of a scan of the format's records
 * @param commands the commands that do nothing else
 */
record Housekeeping(String format, Pattern records, List<String> commands) {
  private static final List<Housekeeping> FORMATS =
      List.of(
          new Housekeeping(
              "Delta Lake",
              Pattern.compile(
                  "Delta Table State|\\[txn, ?add, ?remove, ?metaData|\\[path, ?partitionValues, ?size, ?modificationTime"),
              List.of(
                  "Execute VacuumTableCommand",
                  "Execute DescribeDeltaHistoryCommand",
                  "Execute DescribeDeltaDetailCommand")),
          new Housekeeping(
              "Iceberg",
              Pattern.compile(
                  "^BatchScan (.*\\.metadata\\.json#|\\S+\\.entries \\[status, ?snapshot_id)"),
              List.of()));

  /** Rows that the format may have made from its records. */
  private static final Pattern IN_MEMORY =
      Pattern.compile("LocalTableScan|EmptyRelation|Scan( ExistingRDD.*)?");

  /**
   * The format whose housekeeping a query is, or an empty string.
   *
   * @param command the name of the command that started the query, or else of its own root
   */
  static String of(Report plan, String command) {
    List<Node> leaves = plan.nodes().stream().filter(node -> node.children().isEmpty()).toList();
    return FORMATS.stream()
        .filter(each -> each.commands.contains(command) || each.ownsAll(leaves))
        .map(Housekeeping::format)
        .findFirst()
        .orElse("");
  }

  private boolean ownsAll(List<Node> leaves) {
    return leaves.stream().anyMatch(this::owns)
        && leaves.stream().allMatch(leaf -> owns(leaf) || IN_MEMORY.matcher(leaf.name()).matches());
  }

  private boolean owns(Node leaf) {
    return records.matcher(leaf.name() + " " + leaf.description()).find();
  }
}
