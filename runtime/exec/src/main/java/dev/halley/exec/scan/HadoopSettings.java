package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * A scan's Hadoop configuration, on its way to the executors. Scans differ in few of its thousand
 * entries, so they share one broadcast and each carries only its differences.
 */
record HadoopSettings(Broadcast<Map<String, String>> shared, Map<String, String> own)
    implements Serializable {
  private static final int MAX_OWN = 64;

  private static final Map<SparkContext, Shared> LATEST = new WeakHashMap<>();

  private record Shared(Map<String, String> entries, Broadcast<Map<String, String>> broadcast) {}

  static HadoopSettings of(SparkContext context, Configuration configuration) {
    Map<String, String> all = new HashMap<>();
    configuration.forEach(entry -> all.put(entry.getKey(), entry.getValue()));
    synchronized (LATEST) {
      Shared latest = LATEST.get(context);
      if (latest != null && all.keySet().containsAll(latest.entries().keySet())) {
        Map<String, String> own = new HashMap<>(all);
        own.entrySet().removeIf(latest.entries().entrySet()::contains);
        if (own.size() <= MAX_OWN) {
          return new HadoopSettings(latest.broadcast(), own);
        }
      }
      Broadcast<Map<String, String>> broadcast = context.broadcast(all, Scala.tag(Map.class));
      LATEST.put(context, new Shared(all, broadcast));
      return new HadoopSettings(broadcast, Map.of());
    }
  }

  Map<String, String> entries() {
    Map<String, String> all = new HashMap<>(shared.value());
    all.putAll(own);
    return all;
  }

  Configuration configuration() {
    Configuration configuration = new Configuration(false);
    entries().forEach(configuration::set);
    return configuration;
  }
}
