package dev.halley.processor.check;

import dev.halley.processor.model.ConstantType;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each constant of a call is in its place, and has the encoding that the kernel reads there. */
public final class ConstantCheck {
  private ConstantCheck() {}

  /**
   * What a call passes at one position.
   *
   * @param encoding empty for a plain value, and null if nothing is known
   * @param extractor the one whose value it is, or empty
   */
  public record Given(@Nullable String encoding, String extractor) {
    public static final Given PLAIN = new Given("", "");
  }

  /** A plain call has only the order of its extractors to go by, so their names must confirm it. */
  public static List<Finding.Located> check(SerdeModel serde, Manifest manifest) {
    List<Finding.Located> findings = new ArrayList<>();
    for (Overload overload : serde.isPlainCall() ? serde.overloads() : List.<Overload>of()) {
      List<Given> given =
          new ArrayList<>(Collections.nCopies(overload.parameters().size(), Given.PLAIN));
      for (NodeMethod extractor : serde.extractors()) {
        given.add(
            new Given(
                ConstantType.of(extractor.value()).map(ConstantType::encoding).orElse(""),
                extractor.name()));
      }
      Optional.ofNullable(manifest.kernels().get(overload.kernel()))
          .flatMap(kernel -> check(kernel, given, true))
          .ifPresent(finding -> findings.add(finding.at(overload.kernelPlace())));
    }
    return findings;
  }

  /**
   * Checks one call. A wrong number of arguments is left to the check of the rows.
   *
   * @param needsNames whether extractors of one type must have their parameters' names. Otherwise
   *     an extractor must only not have the name of another parameter
   */
  public static Optional<Finding> check(
      Manifest.Kernel kernel, List<Given> given, boolean needsNames) {
    List<Optional<Finding>> outcomes =
        kernel.rows().stream()
            .filter(row -> row.takes(given.size()))
            .map(row -> encodings(row, given).or(() -> names(row, given, needsNames)))
            .toList();
    return outcomes.isEmpty() || outcomes.contains(Optional.<Finding>empty())
        ? Optional.empty()
        : outcomes.get(0);
  }

  private static Optional<Finding> encodings(Row row, List<Given> given) {
    for (int i = 0; i < given.size(); i++) {
      String wanted = row.slot(i).encoding();
      String found = given.get(i).encoding();
      if (found != null && !found.equals(wanted)) {
        String what =
            wanted.isEmpty()
                ? "a plain " + row.slot(i).type()
                : "a constant made from a " + ConstantType.javaTypeFor(wanted).orElse(wanted);
        return Optional.of(Message.WRONG_ENCODING.with(row.kernel(), what, i));
      }
    }
    return Optional.empty();
  }

  private static Optional<Finding> names(Row row, List<Given> given, boolean needsNames) {
    for (int i = 0; i < given.size(); i++) {
      Row.Slot slot = row.slot(i);
      String extractor = given.get(i).extractor();
      if (extractor.isEmpty() || slot.name().isEmpty() || slot.name().equals(extractor)) {
        continue;
      }
      for (int other = 0; other < given.size(); other++) {
        Row.Slot rival = row.slot(other);
        boolean isAlike =
            other != i
                && rival.type().equals(slot.type())
                && rival.encoding().equals(slot.encoding());
        String there = given.get(other).extractor();
        boolean isMisplaced = rival.name().equals(extractor) && !there.equals(extractor);
        if (isAlike && (isMisplaced || (needsNames && !there.isEmpty()))) {
          String names =
              row.arguments().stream().map(Row.Slot::name).collect(Collectors.joining(", "));
          return Optional.of(Message.WRONG_PLACE.with(extractor, slot.name(), row.kernel(), names));
        }
      }
    }
    return Optional.empty();
  }
}
