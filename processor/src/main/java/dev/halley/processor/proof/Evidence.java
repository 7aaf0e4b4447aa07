package dev.halley.processor.proof;

import com.sun.source.tree.Tree;
import dev.halley.annotations.Total;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodFacts.HelperCall;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import dev.halley.processor.read.NodeMethodReader;
import dev.halley.processor.report.Spot;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * The facts, with what only this compilation knows of them: their places, and which are unsound.
 */
final class Evidence {
  private final FactBase facts;
  private final IdentityHashMap<Object, Spot> spots = new IdentityHashMap<>();
  private final Set<String> spoilt = new HashSet<>();

  Evidence(FactBase facts) {
    this.facts = facts;
  }

  FactBase facts() {
    return facts;
  }

  /** Whether a serde could hand a method its node or an expression. Such a method leaves facts. */
  static boolean isOfUse(ExecutableElement method) {
    TypeElement owner = Api.declaring(method);
    // What a node overrides, such as toString, reads fields without being their accessor.
    boolean isAccessor =
        Api.mayBeNode(owner.asType())
            && method.getKind() == ElementKind.METHOD
            && method.getParameters().isEmpty()
            && !Api.has(method, Override.class);
    return isAccessor
        || Api.isConvert(method)
        || Api.has(method, Total.class)
        || method.getParameters().stream().anyMatch(each -> Api.mayBeNode(each.asType()))
        || !NodeMethodReader.rolesOf(method).isEmpty();
  }

  /** Also makes the proofs wait for them. */
  boolean mayHaveFacts(ExecutableElement callee) {
    boolean isSparks =
        Api.ownerOf(callee).startsWith("org.apache.spark.")
            && facts.ofFile(MethodIds.fileOf(callee)).isEmpty()
            && !facts.isInSource(callee);
    if (isSparks || !(isOfUse(callee) || Api.declaring(callee).getKind() == ElementKind.RECORD)) {
      return false;
    }
    facts.await(callee);
    return true;
  }

  /** Notes where a fact comes from. */
  <F> F at(F fact, Body body, Tree tree) {
    spots.put(fact, new Spot.InSource(tree, body.path().getCompilationUnit()));
    return fact;
  }

  Spot spotOf(Object fact, Spot otherwise) {
    return spots.getOrDefault(fact, otherwise);
  }

  /** Notes a body that has an error, beside which more findings would be noise. */
  void spoil(ExecutableElement method) {
    spoilt.add(MethodIds.of(method));
  }

  boolean isSpoilt(Set<String> methods) {
    return !Collections.disjoint(methods, spoilt);
  }

  /** These methods, and all the helpers that they reach. */
  Set<String> reach(Collection<String> methods) {
    Set<String> reached = new LinkedHashSet<>();
    methods.forEach(method -> reach(method, reached));
    return reached;
  }

  /** The kernel calls of a method and of its helpers. */
  List<MethodFacts.KernelSite> kernelSites(String method) {
    return reach(List.of(method)).stream()
        .flatMap(each -> facts.ofMethod(each).stream())
        .flatMap(each -> each.kernels().stream())
        .toList();
  }

  private List<HelperCall> helpersOf(String method) {
    return facts.ofMethod(method).map(MethodFacts::helpers).orElse(List.of());
  }

  private void reach(String method, Set<String> reached) {
    if (reached.add(method)) {
      helpersOf(method).forEach(helper -> reach(helper.method(), reached));
    }
  }
}
