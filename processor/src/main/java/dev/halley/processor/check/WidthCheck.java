package dev.halley.processor.check;

import dev.halley.annotations.SqlType;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Words;
import dev.halley.processor.table.Manifest;
import dev.halley.processor.table.Pattern;
import dev.halley.processor.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel takes nothing that its serdes forgot to accept. Several serdes may share a kernel, so
 * this looks at all of a compilation together.
 */
public final class WidthCheck {
  private final Map<String, Demand> demands = new LinkedHashMap<>();

  /** What the serdes of one kernel use of it, and what they give reasons for. */
  private static final class Demand {
    final Set<Row> rows = new HashSet<>();
    final Set<SqlType> accepted = EnumSet.noneOf(SqlType.class);
    final Set<SqlType> explained = EnumSet.noneOf(SqlType.class);
    boolean excused;
    @Nullable Place place;
  }

  /**
   * Records a serde.
   *
   * @param isBroken whether it has errors, beside which a warning would only be noise
   */
  public void add(SerdeModel serde, KernelCheck kernels, boolean isBroken) {
    Acceptance acceptance = new Acceptance(serde);
    for (KernelUse use : kernels.uses()) {
      Demand demand = demands.computeIfAbsent(use.kernel(), kernel -> new Demand());
      demand.rows.addAll(kernels.rows());
      demand.accepted.addAll(acceptance.somewhere());
      demand.explained.addAll(acceptance.explained());
      demand.excused |= isBroken || serde.explainsNarrowness();
      if (demand.place == null && use.mirrorsKernel()) {
        demand.place = use.kernelPlace();
      }
    }
  }

  public List<Finding.Located> check(Manifest manifest) {
    List<Finding.Located> findings = new ArrayList<>();
    demands.forEach(
        (name, demand) -> {
          Manifest.Kernel kernel = manifest.kernels().get(name);
          if (kernel != null && demand.place != null && !demand.excused) {
            List<String> unused =
                kernel.rows().stream().flatMap(row -> unused(row, demand)).distinct().toList();
            if (!unused.isEmpty()) {
              findings.add(Message.WIDER_KERNEL.with(name, Words.list(unused)).at(demand.place));
            }
          }
        });
    return findings;
  }

  private static Stream<String> unused(Row row, Demand demand) {
    Set<SqlType> tokens = EnumSet.noneOf(SqlType.class);
    for (Row.Slot slot : row.arguments()) {
      if (slot.type() instanceof Pattern.Named named) {
        tokens.add(named.token());
      }
    }
    if (!demand.rows.contains(row)) {
      row.bounds().values().forEach(tokens::addAll);
      boolean explained = !Collections.disjoint(tokens, demand.explained);
      return explained ? Stream.of() : Stream.of(row.signature());
    }
    return row.arguments().stream()
        .flatMap(slot -> row.bounds().getOrDefault(slot.type().toString(), Set.of()).stream())
        .filter(token -> !demand.accepted.contains(token) && !demand.explained.contains(token))
        .map(SqlType::spelling);
  }
}
