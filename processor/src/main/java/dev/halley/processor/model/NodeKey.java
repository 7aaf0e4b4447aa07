package dev.halley.processor.model;

/**
 * A registry key.
 *
 * @param settingName the name under which settings address it
 */
public record NodeKey(String nodeClass, String target, String method, String settingName) {}
