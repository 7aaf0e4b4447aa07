package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Restriction;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A reason that blames the kernel for a type is true. */
public final class ReasonCheck {
  private static final Pattern BLAMES_KERNEL =
      Pattern.compile(
          "(?i)\\bkernels? (has no|have no|lacks?|(does not|doesn't|do not|cannot|can't) (take|accept|support|have|handle))\\b"
              + "|\\bno (\\w+ ){0,3}(kernel|arm|native version)\\b|\\b(not supported|unsupported) (by|in) the (\\w+ )?kernel");

  private ReasonCheck() {}

  public static List<Finding.Located> check(SerdeModel serde, Manifest manifest) {
    List<Finding.Located> findings = new ArrayList<>();
    for (Restriction restriction : serde.restrictions()) {
      if (!restriction.refuses()
          || !restriction.method().isEmpty()
          || restriction.types().isEmpty()
          || !BLAMES_KERNEL.matcher(restriction.reason()).find()) {
        continue;
      }
      Set<SqlType> accepted = new Acceptance(serde).somewhere();
      for (SqlType type : restriction.types()) {
        KernelUse.callsOf(serde).stream()
            .filter(
                use ->
                    use.mirrorsKernel()
                        && !accepted.contains(type)
                        && wouldTake(use, type, manifest))
            .findFirst()
            .ifPresent(
                use ->
                    findings.add(
                        Message.FALSE_REASON
                            .with(use.kernel(), type.spelling())
                            .at(restriction.reasonPlace())));
      }
    }
    return findings;
  }

  /** Whether the kernel has rows for the declared calls with this type as the first argument. */
  private static boolean wouldTake(KernelUse use, SqlType type, Manifest manifest) {
    Manifest.Kernel kernel = manifest.kernels().get(use.kernel());
    List<Term> declared = use.forms().get(0).arguments();
    if (kernel == null || declared.isEmpty()) {
      return false;
    }
    List<Term> arguments =
        declared.stream()
            .map(
                each ->
                    each.id().equals("0") ? new Term("0", TypeSet.of(type), each.shape()) : each)
            .toList();
    List<Row> rows =
        kernel.rows().stream().filter(row -> row.modes().containsAll(use.modes())).toList();
    return Coverage.of(rows, List.of(new Form(arguments, use.forms().get(0).results())))
        .gaps()
        .isEmpty();
  }
}
