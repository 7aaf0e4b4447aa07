package dev.halley.serde;

/** One converted key of an ordering. */
public record SortKey(Expr value, boolean descending, boolean nullsFirst) {}
