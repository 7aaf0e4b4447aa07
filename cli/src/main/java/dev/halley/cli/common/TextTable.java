package dev.halley.cli.common;

import java.util.ArrayList;
import java.util.List;

/** Aligned columns under a header. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final String alignment;

  /**
   * Starts a table.
   *
   * @param alignment an 'l' or an 'r' for each column; the last one also goes for those after it
   */
  public TextTable(String alignment, List<String> header) {
    this.alignment = alignment;
    rows.add(header);
  }

  public void add(List<String> row) {
    rows.add(row);
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        boolean right = alignment.charAt(Math.min(i, alignment.length() - 1)) == 'r';
        cells.add(right ? padding + row.get(i) : row.get(i) + padding);
      }
      text.append(String.join("  ", cells).stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
