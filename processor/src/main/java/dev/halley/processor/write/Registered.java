package dev.halley.processor.write;

import dev.halley.processor.model.NodeKey;

/**
 * One entry of a registry.
 *
 * @param serde the author's class
 * @param file the top-level class that holds it
 * @param subclass the binary name of the generated class
 */
public record Registered(String serde, String file, String subclass, NodeKey key) {}
