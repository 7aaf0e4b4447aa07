package dev.halley.processor.check;

import dev.halley.processor.model.Api;
import dev.halley.processor.model.ConstantType;
import dev.halley.processor.model.Convert;
import dev.halley.processor.model.NodeMethod;
import dev.halley.processor.model.Overload;
import dev.halley.processor.model.SerdeModel;
import dev.halley.processor.model.Values;
import dev.halley.processor.report.Finding;
import dev.halley.processor.report.Message;
import dev.halley.processor.report.Place;
import dev.halley.processor.report.Words;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.VariableElement;

/** What a plain call or {@code convert} receives is what it can use, and nothing more. */
public final class ValueCheck {
  private ValueCheck() {}

  public static List<Finding.Located> check(SerdeModel serde) {
    List<Finding.Located> findings = new ArrayList<>();
    for (NodeMethod method : serde.methods()) {
      if (!method.keys().isEmpty() && !method.isInput()) {
        findings.add(Message.KEYS_WITHOUT_INPUT.with().at(method.keys().get(0).place()));
      } else if (serde.isPlainCall()
          && serde.kind().isFunction()
          && method.isExtractor()
          && !Values.holdsWireForm(method.found())
          && ConstantType.of(method.found()).isEmpty()) {
        findings.add(
            Message.NOT_A_CONSTANT
                .with(method.name(), Words.type(method.found()))
                .at(Place.of(method.element())));
      }
    }
    Convert convert = serde.convert();
    if (convert != null) {
      checkExtracted(convert, findings);
      if (serde.kind().isFunction()) {
        serde.overloads().forEach(overload -> checkArity(convert, overload, findings));
      }
    }
    return findings;
  }

  private static void checkExtracted(Convert convert, List<Finding.Located> findings) {
    for (int i = 0; i < convert.bindings().size(); i++) {
      VariableElement parameter = convert.element().getParameters().get(i);
      if (convert.bindings().get(i) instanceof Convert.Extracted extracted) {
        Values.find(extracted.extractor().found(), Api::isUndecided)
            .map(type -> Message.NODE_IN_CONVERT.with(parameter.getSimpleName(), Words.type(type)))
            .ifPresent(finding -> findings.add(finding.at(Place.of(parameter))));
      }
    }
  }

  private static void checkArity(
      Convert convert, Overload overload, List<Finding.Located> findings) {
    int singles =
        (int) convert.bindings().stream().filter(Convert.Argument.class::isInstance).count();
    boolean takesRest = convert.bindings().stream().anyMatch(Convert.Rest.class::isInstance);
    int least = overload.parameters().size();
    boolean varies = !overload.repeated().isEmpty();
    if (takesRest ? least < singles : varies || least != singles) {
      String takes = (takesRest ? "at least " : "") + Words.count(singles, "argument");
      String has = least + (varies ? " or more" : "");
      findings.add(Message.CONVERT_ARITY.with(takes, has).at(overload.place()));
    }
  }
}
