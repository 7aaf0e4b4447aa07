package dev.halley.processor.check;

import dev.halley.annotations.EvalMode;
import dev.halley.annotations.SqlType;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.ConstantType;
import dev.halley.processor.model.KernelCall;
import dev.halley.processor.model.Kind;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.Parameter;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Shape;
import dev.halley.processor.model.TypeSet;
import dev.halley.processor.report.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One declaration that puts a demand on a kernel.
 *
 * @param kinds the kinds of kernel that will do
 * @param modes empty where only the body of {@code convert} tells the mode
 * @param mirrorsKernel whether the declaration is meant to accept all that the kernel does
 */
public record KernelUse(
    String kernel,
    List<String> kinds,
    List<Form> forms,
    Set<EvalMode> modes,
    boolean mirrorsKernel,
    Place place,
    Place kernelPlace) {
  private static final List<String> CALLABLE =
      List.of("scalar", "aggregate", "window", "generator");
  private static final Set<EvalMode> LEGACY = Set.of(EvalMode.LEGACY);

  /** The kernels that the serde's plain call or {@code convert} may call. */
  public static List<KernelUse> callsOf(SerdeModel serde) {
    List<KernelUse> uses = new ArrayList<>();
    for (Overload overload : serde.overloads()) {
      if (overload.kernel().isEmpty()) {
        continue;
      }
      if (serde.convert() == null) {
        uses.add(plainCall(serde, overload));
      } else if (serde.calls().stream()
          .noneMatch(call -> call.kernel().equals(overload.kernel()))) {
        List<Form> forms = Form.of(overload, List.of(), overload.results());
        uses.add(of(overload, CALLABLE, forms, Set.of()));
      }
    }
    serde.calls().forEach(call -> uses.add(declaredCall(serde, call)));
    return uses;
  }

  /** The calls, and also the serde's keys and casts. */
  static List<KernelUse> allOf(SerdeModel serde) {
    List<KernelUse> uses = callsOf(serde);
    for (NodeMethod extractor : serde.methods()) {
      for (Overload keys : extractor.keys()) {
        if (!keys.kernel().isEmpty()) {
          uses.add(of(keys, List.of("key"), Form.of(keys, List.of(), Set.of()), Set.of()));
        }
      }
    }
    for (Overload overload : serde.overloads()) {
      List<Form> casts =
          overload.declared().stream().flatMap(each -> casts(each).stream()).toList();
      if (!casts.isEmpty()) {
        Place place = overload.place();
        uses.add(new KernelUse(Api.CAST_KERNEL, CALLABLE, casts, LEGACY, false, place, place));
      }
    }
    return uses;
  }

  private static KernelUse plainCall(SerdeModel serde, Overload overload) {
    List<Parameter> constants =
        serde.extractors().stream()
            .map(
                each ->
                    Parameter.constant(
                        ConstantType.of(each.value())
                            .map(ConstantType::types)
                            .orElse(TypeSet.UNKNOWN)))
            .toList();
    List<String> kinds =
        serde.kind() == Kind.WINDOW
            ? List.of("window", "aggregate")
            : List.of(serde.kind().kernelKind());
    return of(overload, kinds, Form.of(overload, constants, overload.results()), overload.modes());
  }

  private static KernelUse declaredCall(SerdeModel serde, KernelCall call) {
    List<Form> forms =
        call.arguments().isEmpty() && call.repeated().isEmpty() && serde.kind().isFunction()
            ? serde.overloads().stream()
                .flatMap(overload -> Form.of(overload, call.constants(), Set.of()).stream())
                .toList()
            : Form.of(call.arguments(), call.repeated(), call.constants(), Set.of());
    return new KernelUse(
        call.kernel(), CALLABLE, forms, Set.of(), false, call.place(), call.kernelPlace());
  }

  private static KernelUse of(
      Overload overload, List<String> kinds, List<Form> forms, Set<EvalMode> modes) {
    return new KernelUse(
        overload.kernel(), kinds, forms, modes, true, overload.place(), overload.kernelPlace());
  }

  private static List<Form> casts(Parameter parameter) {
    SqlType to = parameter.castTo();
    if (to == null) {
      return List.of();
    }
    return parameter.types().tokens().stream()
        .filter(from -> from != to && CastCheck.isLossless(from, to))
        .map(from -> List.of(new Term("0", TypeSet.of(from), Shape.ANY)))
        .map(arguments -> new Form(arguments, Set.of(to)))
        .toList();
  }
}
