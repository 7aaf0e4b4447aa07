package dev.halley.processor.model;

import dev.halley.processor.report.Place;
import java.util.List;

/**
 * One {@code @Calls}.
 *
 * @param repeated a group that follows {@code arguments} any number of times. With both empty, the
 *     call has the arguments of each overload
 */
public record KernelCall(
    String kernel,
    List<Parameter> arguments,
    List<Parameter> repeated,
    List<Parameter> constants,
    Place place,
    Place kernelPlace) {}
