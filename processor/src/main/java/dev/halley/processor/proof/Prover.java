package dev.halley.processor.proof;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.halley.annotations.Total;
import dev.halley.processor.model.Api;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Values;
import dev.halley.processor.read.NodeMethodReader;
import dev.halley.processor.read.UnresolvedException;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Reporter;
import dev.halley.processor.report.Words;
import dev.halley.processor.table.Manifest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.Types;

/**
 * Proves each class's methods as soon as javac has analysed it, which is after every name in it has
 * been resolved and before its class file is written.
 */
public final class Prover implements TaskListener {
  private static final Set<Modifier> UNOVERRIDABLE =
      Set.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL);

  private final Trees trees;
  private final Types types;
  private final Provenance provenance;
  private final Reporter reporter;

  /** The sound serdes, by the class that declares their {@code convert}. */
  private final Map<String, List<CheckedSerde>> serdes = new HashMap<>();

  public Prover(ProcessingEnvironment environment, Provenance provenance, Reporter reporter) {
    this.trees = Trees.instance(environment);
    this.types = environment.getTypeUtils();
    this.provenance = provenance;
    this.reporter = reporter;
  }

  /** Takes on a serde's {@code convert}, or vets it at once if it was compiled earlier. */
  public List<Finding.Located> admit(SerdeModel serde, Convert convert, Manifest manifest) {
    ExecutableElement method = convert.element();
    CheckedSerde checked = CheckedSerde.of(serde, convert, manifest);
    if (provenance.isInSource(method)) {
      serdes.computeIfAbsent(Api.ownerOf(method), owner -> new ArrayList<>()).add(checked);
      return List.of();
    }
    Place place = Place.of(serde.element());
    if (!Api.has(method, Total.class) || !provenance.isProved(method)) {
      return List.of(Message.INHERITED_UNPROVED.with(Callees.describe(method)).at(place));
    }
    return KernelCalls.declaredFor(method).stream()
        .filter(kernel -> !checked.declares(kernel))
        .map(kernel -> Message.UNDECLARED_KERNEL.with("convert", kernel, serde.name()).at(place))
        .toList();
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
      TreePath file = new TreePath(event.getCompilationUnit());
      for (Tree declaration : event.getCompilationUnit().getTypeDecls()) {
        if (declaration instanceof ClassTree type
            && type.getSimpleName().equals(event.getTypeElement().getSimpleName())) {
          proveClass(new TreePath(file, type));
        }
      }
      reporter.flush();
    } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
      // Javac analyses nothing under -proc:only, or after some errors of its own.
      reporter.flush();
    }
  }

  private void proveClass(TreePath type) {
    for (Tree member : ((ClassTree) type.getLeaf()).getMembers()) {
      TreePath path = new TreePath(type, member);
      if (member instanceof ClassTree) {
        proveClass(path);
      } else if (member instanceof MethodTree
          && trees.getElement(path) instanceof ExecutableElement method) {
        proveMethod(method, path);
      }
    }
  }

  private void proveMethod(ExecutableElement method, TreePath path) {
    boolean hasBody = ((MethodTree) path.getLeaf()).getBody() != null;
    if (Api.isConvert(method) || Api.has(method, Total.class)) {
      if (method.getModifiers().contains(Modifier.NATIVE)) {
        reporter.add(Message.UNPROVED_BODY.with(method.getSimpleName(), "is native"), path);
      } else if (!Api.isConvert(method) && canBeOverridden(method)) {
        reporter.add(Message.UNPROVED_BODY.with(method.getSimpleName(), "can be overridden"), path);
      } else if (hasBody) {
        proveTotal(new Body(trees, method, path));
      }
    }
    if (hasBody && !NodeMethodReader.rolesOf(method).isEmpty()) {
      if (Values.holdsWireForm(method.getReturnType())) {
        String what = "returns " + Words.type(method.getReturnType());
        reporter.add(Message.EXTRACTOR_BUILDS.with(method.getSimpleName(), what), path);
      } else {
        new ExtractorProof(new Body(trees, method, path), reporter).run();
      }
    }
  }

  private void proveTotal(Body body) {
    ExecutableElement method = body.method();
    List<CheckedSerde> users =
        Api.isConvert(method) ? serdes.getOrDefault(Api.ownerOf(method), List.of()) : List.of();
    CallRules calls = new CallRules(body, provenance, new KernelCalls(body, users));
    try {
      new TotalityProof(body, calls, types, reporter).run();
    } catch (UnresolvedException e) {
      // An annotation names a kernel that does not exist, and javac has reported that.
    }
  }

  /** An override, or a lambda, would be a body that the proof never sees. */
  private static boolean canBeOverridden(ExecutableElement method) {
    return Collections.disjoint(method.getModifiers(), UNOVERRIDABLE)
        && !Api.declaring(method).getModifiers().contains(Modifier.FINAL);
  }
}
