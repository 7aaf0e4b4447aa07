package dev.halley.exec.scan;

import dev.halley.exec.Scala;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * A scan's Hadoop configuration, on its way to the executors. Scans differ in few of its thousand
 * entries, so they share one broadcast and each carries only its differences.
 *
 * @param shared keys and values in turn, since Kryo may be set to refuse a map
 */
public record HadoopSettings(Broadcast<String[]> shared, Map<String, String> own)
    implements Serializable {
  private static final int MAX_OWN = 64;

  private static final Map<SparkContext, Shared> LATEST = new WeakHashMap<>();

  private record Shared(Map<String, String> entries, Broadcast<String[]> broadcast) {}

  public static HadoopSettings of(SparkContext context, Configuration configuration) {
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
      String[] pairs =
          all.entrySet().stream()
              .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
              .toArray(String[]::new);
      Broadcast<String[]> broadcast = context.broadcast(pairs, Scala.tag(String[].class));
      LATEST.put(context, new Shared(all, broadcast));
      return new HadoopSettings(broadcast, Map.of());
    }
  }

  Map<String, String> entries() {
    String[] pairs = shared.value();
    Map<String, String> all = new HashMap<>(pairs.length);
    for (int i = 0; i < pairs.length; i += 2) {
      all.put(pairs[i], pairs[i + 1]);
    }
    all.putAll(own);
    return all;
  }

  public Configuration configuration() {
    Configuration configuration = new Configuration(false);
    entries().forEach(configuration::set);
    return configuration;
  }
}
