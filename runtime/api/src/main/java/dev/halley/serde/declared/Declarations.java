package dev.halley.serde.declared;

import dev.halley.annotations.EvalMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A serde's annotations as data, with every group of types spelled out, so that a compiled serde
 * never accepts more than the compiler checked.
 *
 * <p>Generated code in other people's jars calls the builder, and the factories and withers of the
 * records in this package. Add to them, but never change or remove one.
 *
 * @param overloads what runs natively, first match first; empty when nothing does. An operator's
 *     overloads have one parameter, which describes any column
 * @param keys the types of the expressions that an extractor names, by the extractor's name
 * @param dispatches whether the serde has {@code @CodegenDispatchFallback}
 * @param kernelRows the rows of the manifest on which the serde relies
 */
public record Declarations(
    List<Overload> overloads,
    Map<String, List<Overload>> keys,
    List<Restriction> restrictions,
    boolean dispatches,
    List<KernelRow> kernelRows) {

  public static Builder builder() {
    return new Builder();
  }

  /** The modes in which some overload holds. */
  public Set<EvalMode> modes() {
    Set<EvalMode> modes = EnumSet.noneOf(EvalMode.class);
    overloads.forEach(overload -> modes.addAll(overload.modes()));
    return modes;
  }

  /** Collects declarations in source order. */
  public static final class Builder {
    private final List<Overload> overloads = new ArrayList<>();
    private final Map<String, List<Overload>> keys = new LinkedHashMap<>();
    private final List<Restriction> restrictions = new ArrayList<>();
    private final List<KernelRow> kernelRows = new ArrayList<>();
    private boolean dispatches;

    private Builder() {}

    public Builder accepts(Overload overload) {
      overloads.add(overload);
      return this;
    }

    public Builder keys(String extractor, Overload... accepted) {
      keys.put(extractor, List.of(accepted));
      return this;
    }

    public Builder restricts(Restriction restriction) {
      restrictions.add(restriction);
      return this;
    }

    public Builder dispatches() {
      dispatches = true;
      return this;
    }

    public Builder uses(KernelRow row) {
      kernelRows.add(row);
      return this;
    }

    public Declarations build() {
      return new Declarations(
          List.copyOf(overloads),
          Map.copyOf(keys),
          List.copyOf(restrictions),
          dispatches,
          List.copyOf(kernelRows));
    }
  }
}
