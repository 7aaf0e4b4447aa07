package dev.halley.processor.proof;

import com.sun.source.util.Trees;
import dev.halley.processor.model.Api;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Where a method comes from. By the time a body is proved, javac may have dropped the trees of
 * other classes, so this is noted during processing, and by name.
 *
 * <p>{@code @Total} in a class file means something only if the processor ran when it was compiled.
 * So each class that has such a method leaves an empty file beside it as a receipt.
 */
public final class Provenance {
  /** Inside a jar, javac sees only the folders that could be packages. */
  private static final String RECEIPTS = "dev/halley/proved/";

  private final ProcessingEnvironment environment;
  private final Set<String> sources = new HashSet<>();
  private final Set<String> handWrittenInRecords = new HashSet<>();
  private final Set<String> receipts = new TreeSet<>();
  private final Map<String, Boolean> foundReceipts = new HashMap<>();

  public Provenance(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  public void addSource(TypeElement type) {
    sources.add(type.getQualifiedName().toString());
    if (type.getKind() != ElementKind.RECORD) {
      return;
    }
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (Trees.instance(environment).getTree(method) != null) {
        handWrittenInRecords.add(id(method));
      }
    }
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      if (environment.getElementUtils().getOrigin(constructor) == Elements.Origin.EXPLICIT) {
        handWrittenInRecords.add(id(constructor));
      }
    }
  }

  public void addTotal(ExecutableElement method) {
    if (!method.getModifiers().contains(Modifier.PRIVATE)) {
      receipts.add(RECEIPTS + Api.ownerOf(method));
    }
  }

  /** The paths of the receipts that this compilation owes. */
  public Set<String> receipts() {
    return receipts;
  }

  /** Whether the class that declares a member is being compiled. */
  public boolean isInSource(Element member) {
    return sources.contains(Api.ownerOf(member));
  }

  /** Whether a member of a record in this compilation has a body of its author's. */
  boolean isHandWritten(ExecutableElement recordMember) {
    return handWrittenInRecords.contains(id(recordMember));
  }

  /** Whether the processor sees, or saw, the body of a {@code @Total} method. */
  public boolean isProved(ExecutableElement method) {
    return isInSource(method)
        || foundReceipts.computeIfAbsent(Api.ownerOf(method), this::hasReceipt);
  }

  private boolean hasReceipt(String owner) {
    try {
      environment
          .getFiler()
          .getResource(StandardLocation.CLASS_PATH, "", RECEIPTS + owner)
          .openInputStream()
          .close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static String id(ExecutableElement member) {
    return Api.ownerOf(member) + "#" + member.getSimpleName() + "/" + member.getParameters().size();
  }
}
