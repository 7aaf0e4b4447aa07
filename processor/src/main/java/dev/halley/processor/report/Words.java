package dev.halley.processor.report;

import dev.halley.annotations.SqlType;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.type.TypeMirror;

/** Pieces of English for diagnostics. */
public final class Words {
  private static final int LONGEST_LIST = 8;

  private Words() {}

  /** Such as "int, long and double". */
  public static String types(Collection<SqlType> types) {
    return list(types.stream().map(SqlType::spelling).toList());
  }

  /** A Java type as its author would write it, without packages. */
  public static String type(TypeMirror type) {
    return type.toString().replaceAll("\\b[a-z]\\w*\\.", "");
  }

  public static String list(List<String> items) {
    if (items.size() <= 1) {
      return String.join("", items);
    }
    int shown = Math.min(items.size() - 1, LONGEST_LIST);
    int rest = items.size() - shown;
    String last = rest == 1 ? items.get(shown) : rest + " more";
    return String.join(", ", items.subList(0, shown)) + " and " + last;
  }

  public static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Suggests the candidate that is fewest edits away, if there is any. */
  public static Optional<String> didYouMean(String name, Collection<String> candidates) {
    return candidates.stream()
        .sorted()
        .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
        .map(nearest -> "did you mean `" + nearest + "`?");
  }

  public static int distance(String left, String right) {
    int[] row = IntStream.rangeClosed(0, right.length()).toArray();
    for (int i = 0; i < left.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < right.length(); j++) {
        int replaced = diagonal + (left.charAt(i) == right.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[right.length()];
  }
}
