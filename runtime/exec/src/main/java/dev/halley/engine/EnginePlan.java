package dev.halley.engine;

import dev.halley.proto.Metric;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;

/**
 * All that a task needs to run a fused plan, apart from its inputs.
 *
 * @param plan an encoded {@code Plan}
 * @param task an encoded {@code Task}, with what all tasks have in common
 * @param metrics for each operator, where its counters go
 * @param sites the dispatch sites and the query contexts, by id
 * @param libraries the {@link KernelLibraries} that it calls
 * @param memoryLimit the value of {@code spark.halley.memory.limit}
 */
@SuppressWarnings("ArrayRecordComponent") // Plans are shipped, and never compared.
public record EnginePlan(
    byte[] plan,
    byte[] task,
    List<DataType> output,
    List<Map<Metric, SQLMetric>> metrics,
    Map<Long, Serializable> sites,
    List<String> libraries,
    long memoryLimit)
    implements Serializable {}
