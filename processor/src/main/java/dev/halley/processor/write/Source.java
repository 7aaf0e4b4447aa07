package dev.halley.processor.write;

import java.util.Collection;
import javax.lang.model.element.Element;

/** A generated Java file, and the classes from which it was made. */
public record Source(String className, String text, Collection<? extends Element> origins) {}
