package dev.halley.processor.proof;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.halley.annotations.Total;
import dev.halley.processor.facts.ClassFacts;
import dev.halley.processor.facts.FactBase;
import dev.halley.processor.facts.MethodFacts;
import dev.halley.processor.facts.MethodIds;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Values;
import dev.halley.processor.read.NodeMethodReader;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.report.Spot;
import dev.halley.processor.report.Words;
import dev.halley.processor.table.Manifest;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Types;

/**
 * Proves each class's methods as soon as javac has analysed it, which is after every name in it has
 * been resolved and before its class file is written.
 *
 * <p>What spans classes is proved with the last of them. An error there keeps that class from being
 * written, so the next build compiles it again, and with that proves every serde again.
 */
public final class Prover implements TaskListener {
  private static final Set<Modifier> UNOVERRIDABLE =
      Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL);

  private final Trees trees;
  private final Types types;
  private final FactBase facts;
  private final Evidence evidence;
  private final Reporter reporter;
  private final SerdeProofs serdes;
  private final Predicate<String> isGenerated;

  public Prover(
      ProcessingEnvironment javac,
      FactBase facts,
      Reporter reporter,
      Predicate<String> isGenerated) {
    this.trees = Trees.instance(javac);
    this.types = javac.getTypeUtils();
    this.facts = facts;
    this.evidence = new Evidence(facts);
    this.reporter = reporter;
    this.serdes = new SerdeProofs(javac, evidence, reporter);
    this.isGenerated = isGenerated;
  }

  /** Takes on a serde whose declarations are sound. */
  public void admit(SerdeModel serde, Manifest manifest) {
    serdes.admit(serde, manifest);
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      TreePath file = new TreePath(event.getCompilationUnit());
      for (Tree declaration : event.getCompilationUnit().getTypeDecls()) {
        if (declaration instanceof ClassTree type
            && type.getSimpleName().equals(event.getTypeElement().getSimpleName())) {
          proveFile(event.getTypeElement().getQualifiedName().toString(), new TreePath(file, type));
        }
      }
      if (facts.isComplete()) {
        serdes.prove();
      }
      reporter.flush();
    } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
      // Javac analyses nothing under -proc:only, or after some errors of its own.
      reporter.flush();
    }
  }

  private void proveFile(String name, TreePath type) {
    if (isGenerated.test(name)) {
      return;
    }
    ClassFacts found = ClassFacts.empty();
    proveClass(type, found);
    Mentions.collect(trees, type, found);
    facts.add(name, found);
  }

  private void proveClass(TreePath type, ClassFacts found) {
    for (Tree member : ((ClassTree) type.getLeaf()).getMembers()) {
      TreePath path = new TreePath(type, member);
      if (member instanceof ClassTree) {
        proveClass(path, found);
      } else if (member instanceof MethodTree
          && trees.getElement(path) instanceof ExecutableElement method
          && Evidence.isOfUse(method)) {
        proveMethod(method, path, found);
      }
    }
    if (trees.getElement(type) instanceof TypeElement element
        && element.getKind() == ElementKind.RECORD) {
      for (Element member : element.getEnclosedElements()) {
        if (member instanceof ExecutableElement method && facts.isImplicit(method)) {
          found.total().add(MethodIds.of(method));
        }
      }
    }
  }

  private void proveMethod(ExecutableElement method, TreePath path, ClassFacts found) {
    boolean mustBeTotal = Api.isConvert(method) || Api.has(method, Total.class);
    Optional<Finding> fault = faultOfDeclaration(method, mustBeTotal);
    if (fault.isPresent()) {
      reporter.add(fault.get(), path);
      evidence.spoil(method);
    } else if (((MethodTree) path.getLeaf()).getBody() != null) {
      Body body = new Body(trees, method, path);
      MethodFacts own = FactScanner.scan(body, evidence);
      found.methods().put(MethodIds.of(method), own);
      boolean isSound =
          mustBeTotal
              ? new TotalityProof(body, new CallRules(body, facts), types, reporter).run()
              : NodeMethodReader.rolesOf(method).isEmpty()
                  || new ExtractorProof(body, reporter).run();
      if (!isSound) {
        evidence.spoil(method);
      } else if (mustBeTotal) {
        found.total().add(MethodIds.of(method));
        serdes.admitHelper(method, Spot.of(path));
      }
    }
  }

  private static Optional<Finding> faultOfDeclaration(
      ExecutableElement method, boolean mustBeTotal) {
    Name name = method.getSimpleName();
    if (mustBeTotal && method.getModifiers().contains(Modifier.NATIVE)) {
      return Optional.of(Message.UNPROVED_BODY.with(name, "is native"));
    }
    if (mustBeTotal && !Api.isConvert(method) && canBeOverridden(method)) {
      return Optional.of(Message.UNPROVED_BODY.with(name, "can be overridden"));
    }
    return !NodeMethodReader.rolesOf(method).isEmpty()
            && Values.holdsWireForm(method.getReturnType())
        ? Optional.of(
            Message.EXTRACTOR_BUILDS.with(name, "returns " + Words.type(method.getReturnType())))
        : Optional.empty();
  }

  /** An override, or a lambda, would be a body that the proof never sees. */
  private static boolean canBeOverridden(ExecutableElement method) {
    return Collections.disjoint(method.getModifiers(), UNOVERRIDABLE)
        && !Api.declaring(method).getModifiers().contains(Modifier.FINAL);
  }
}
