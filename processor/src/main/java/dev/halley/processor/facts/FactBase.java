package dev.halley.processor.facts;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.sun.source.util.Trees;
import dev.halley.processor.model.Api;
import dev.halley.processor.report.Resources;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * The facts about classes, whether they are being compiled or were compiled earlier.
 *
 * <p>A class file tells neither what a body does nor whether the processor saw it. So each
 * top-level class that a serde might use leaves its facts in a file, as a receipt.
 */
public final class FactBase {
  /** Inside a jar, javac sees only the folders that could be packages. */
  private static final String RECEIPTS = "dev/halley/proved/";

  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private final Resources resources;
  private final Elements elements;
  private final Trees trees;
  private final Map<String, ClassFacts> analysed = new HashMap<>();
  private final Map<String, Optional<ClassFacts>> receipts = new HashMap<>();
  private final Set<String> awaited = new HashSet<>();

  /** {@code javac} must be javac's own environment, so that no build tool deletes the receipts. */
  public FactBase(ProcessingEnvironment javac) {
    this.resources = new Resources(javac);
    this.elements = javac.getElementUtils();
    this.trees = Trees.instance(javac);
  }

  /** Whether the class that holds an element is being compiled. */
  public boolean isInSource(Element element) {
    String file = MethodIds.fileOf(element);
    // Javac drops the trees of a class once it has written it.
    return analysed.containsKey(file)
        || awaited.contains(file)
        || trees.getTree(Api.topLevel(element)) != null;
  }

  /**
   * Notes that the facts are not complete before javac has analysed this element, if it is going
   * to.
   */
  public void await(Element element) {
    if (!analysed.containsKey(MethodIds.fileOf(element)) && isInSource(element)) {
      awaited.add(MethodIds.fileOf(element));
    }
  }

  public boolean isComplete() {
    return awaited.isEmpty();
  }

  public void add(String file, ClassFacts facts) {
    awaited.remove(file);
    analysed.put(file, facts);
    boolean isOfUse = !facts.methods().isEmpty() || !facts.total().isEmpty();
    if (isOfUse || resources.read(StandardLocation.CLASS_PATH, RECEIPTS + file).isPresent()) {
      resources.write(RECEIPTS + file, JSON.toJson(facts));
    }
  }

  public Collection<ClassFacts> analysed() {
    return analysed.values();
  }

  public Optional<ClassFacts> ofFile(String file) {
    ClassFacts facts = analysed.get(file);
    return facts != null ? Optional.of(facts) : receipts.computeIfAbsent(file, this::receipt);
  }

  public Optional<MethodFacts> ofMethod(String id) {
    return ofFile(MethodIds.fileOf(id)).map(facts -> facts.methods().get(id));
  }

  /** Empty for a method that was compiled without the processor. */
  public Optional<List<String>> parameterNames(ExecutableElement method) {
    return isInSource(method)
        ? Optional.of(
            method.getParameters().stream().map(each -> each.getSimpleName().toString()).toList())
        : ofMethod(MethodIds.of(method)).map(MethodFacts::parameters);
  }

  public boolean isTotal(String id) {
    return ofFile(MethodIds.fileOf(id)).filter(facts -> facts.total().contains(id)).isPresent();
  }

  /** Whether the compiler wrote this constructor or accessor of a record. */
  public boolean isImplicit(ExecutableElement member) {
    if (!isInSource(member) || analysed.containsKey(MethodIds.fileOf(member))) {
      return isTotal(MethodIds.of(member));
    }
    if (member.getKind() == ElementKind.CONSTRUCTOR) {
      return elements.getOrigin(member) != Elements.Origin.EXPLICIT;
    }
    return Api.isAccessor(member) && trees.getTree(member) == null;
  }

  private Optional<ClassFacts> receipt(String file) {
    return resources
        .read(StandardLocation.CLASS_PATH, RECEIPTS + file)
        .map(json -> JSON.fromJson(json, ClassFacts.class));
  }
}
