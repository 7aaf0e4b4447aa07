package dev.halley.processor.check;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Words;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Every call that a serde's declarations allow has a row in the manifest. */
public final class KernelCheck {
  private final Manifest manifest;
  private final Set<SqlType> dispatchable;
  private final List<KernelUse> uses;
  private final Set<Row> rows = new LinkedHashSet<>();
  private final List<Finding.Located> findings = new ArrayList<>();

  /**
   * Runs the check.
   *
   * @param dispatcherTypes decides which repair a finding proposes
   */
  public KernelCheck(SerdeModel serde, Manifest manifest, Set<SqlType> dispatcherTypes) {
    this.manifest = manifest;
    this.dispatchable = serde.kind() == Kind.EXPRESSION ? dispatcherTypes : Set.of();
    this.uses = KernelUse.allOf(serde);
    uses.forEach(this::check);
  }

  /** The rows on which the serde relies. */
  public Set<Row> rows() {
    return rows;
  }

  List<KernelUse> uses() {
    return uses;
  }

  public List<Finding.Located> findings() {
    return findings;
  }

  /** Why a kernel cannot take some calls in a mode, if it cannot. */
  public static Optional<Finding> checkMode(
      Manifest.Kernel kernel, List<Form> forms, EvalMode mode) {
    List<Row> rows = kernel.rows().stream().filter(row -> row.modes().contains(mode)).toList();
    List<Coverage.Gap> gaps = Coverage.of(rows, forms).gaps();
    if (gaps.isEmpty()) {
      return Optional.empty();
    }
    String spelling = mode.name().toLowerCase(Locale.ROOT);
    String form = "for " + describe(gaps) + " in " + spelling + " mode";
    return Optional.of(Message.NO_ROW_OF_FORM.with(kernel.name(), form));
  }

  private void check(KernelUse use) {
    Manifest.Kernel kernel = manifest.kernels().get(use.kernel());
    if (kernel == null) {
      String help =
          Words.didYouMean(use.kernel(), manifest.kernels().keySet()).orElse("add the kernel");
      findings.add(Message.UNKNOWN_KERNEL.with(use.kernel(), help).at(use.kernelPlace()));
    } else if (!use.kinds().contains(kernel.kind())) {
      findings.add(
          Message.WRONG_KERNEL_KIND
              .with(kernel.name(), kernel.kind(), use.kinds().get(0))
              .at(use.kernelPlace()));
    } else {
      for (Finding finding : checkRows(kernel, use)) {
        findings.add(finding.note("it takes " + signatures(kernel)).at(use.place()));
      }
    }
  }

  private List<Finding> checkRows(Manifest.Kernel kernel, KernelUse use) {
    for (Form form : use.forms()) {
      Optional<String> missing = missingShape(kernel, form);
      if (missing.isPresent()) {
        return List.of(Message.NO_ROW_OF_FORM.with(kernel.name(), missing.get()));
      }
    }
    Coverage coverage = Coverage.of(kernel.rows(), use.forms());
    rows.addAll(coverage.used());
    if (!coverage.gaps().isEmpty()) {
      List<Form> anyResult =
          use.forms().stream().map(form -> new Form(form.arguments(), Set.of())).toList();
      List<Coverage.Gap> ofArguments = Coverage.of(kernel.rows(), anyResult).gaps();
      return ofArguments.isEmpty()
          ? List.of(Message.NO_ROW_OF_RESULT.with(kernel.name(), describe(coverage.gaps())))
          : missingTypes(kernel, ofArguments);
    }
    return use.modes().stream()
        .filter(mode -> !coverage.used().stream().allMatch(row -> row.modes().contains(mode)))
        .flatMap(mode -> checkMode(kernel, use.forms(), mode).stream())
        .limit(1)
        .toList();
  }

  private static Optional<String> missingShape(Manifest.Kernel kernel, Form form) {
    int count = form.arguments().size();
    List<Row> rows = kernel.rows().stream().filter(row -> row.takes(count)).toList();
    if (rows.isEmpty()) {
      return Optional.of("with " + Words.count(count, "argument"));
    }
    for (int i = 0; i < count; i++) {
      int position = i;
      Term argument = form.arguments().get(position);
      if (rows.stream().noneMatch(row -> row.slot(position).shape().admits(argument.shape()))) {
        String what =
            switch (argument.shape()) {
              case ANY -> "a column";
              case CONSTANT -> "a constant";
              case LAMBDA -> "a lambda";
            };
        return Optional.of("that takes " + what + " at position " + position);
      }
    }
    return Optional.empty();
  }

  /** The repair depends on the third table, so the gaps are reported in two groups. */
  private List<Finding> missingTypes(Manifest.Kernel kernel, List<Coverage.Gap> gaps) {
    List<Finding> found = new ArrayList<>();
    for (boolean rescuable : new boolean[] {true, false}) {
      List<Coverage.Gap> group =
          gaps.stream()
              .filter(gap -> dispatchable.containsAll(gap.culprits()) == rescuable)
              .toList();
      Set<SqlType> culprits = EnumSet.noneOf(SqlType.class);
      group.forEach(gap -> culprits.addAll(gap.culprits()));
      if (!group.isEmpty()) {
        Message message = rescuable ? Message.NO_ROW_DISPATCHABLE : Message.NO_ROW;
        Finding finding = message.with(kernel.name(), describe(group), Words.types(culprits));
        found.add(
            culprits.stream().anyMatch(SqlType::isContainer)
                ? finding.note("a row must also take all that `nested` allows inside a container")
                : finding);
      }
    }
    return found;
  }

  private static String describe(List<Coverage.Gap> gaps) {
    return Words.list(gaps.stream().map(Coverage.Gap::description).distinct().toList());
  }

  private static String signatures(Manifest.Kernel kernel) {
    return Words.list(kernel.rows().stream().map(Row::toString).distinct().toList());
  }
}
