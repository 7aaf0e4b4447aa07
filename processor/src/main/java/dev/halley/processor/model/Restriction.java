package dev.halley.processor.model;

import dev.halley.annotations.SqlType;
import dev.halley.processor.report.Place;
import java.util.Set;

/**
 * One {@code @Unsupported}, {@code @Requires} or {@code @Incompatible}.
 *
 * @param refuses false for {@code @Incompatible}
 * @param method the method on which it stands, or empty for the class
 */
public record Restriction(
    boolean refuses,
    String reason,
    Set<SqlType> types,
    String method,
    String remedy,
    String advice,
    Place place,
    Place reasonPlace,
    Place remedyPlace) {}
