package dev.halley.processor.model;

/**
 * A registry key.
 *
 * @param settingName the name under which settings address it
 * @param evaluable whether Spark has code that computes such a node
 */
public record NodeKey(
    String nodeClass, String target, String method, String settingName, boolean evaluable) {}
