package dev.halley.processor.model;

import dev.halley.processor.report.Place;
import java.util.List;

/**
 * One {@code @Calls}.
 *
 * @param arguments empty for those of each overload
 */
public record KernelCall(
    String kernel,
    List<Parameter> arguments,
    List<Parameter> constants,
    Place place,
    Place kernelPlace) {}
