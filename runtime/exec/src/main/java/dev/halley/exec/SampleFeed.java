package dev.halley.exec;

import dev.halley.engine.TaskInput;
import dev.halley.proto.Sample;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.apache.spark.util.random.BernoulliCellSampler;
import org.apache.spark.util.random.PoissonSampler;
import org.apache.spark.util.random.RandomSampler;

/** Tells the engine how often to give each row of a sample, from Spark's own samplers. */
record SampleFeed(
    int leaf, double lowerBound, double upperBound, boolean withReplacement, long seed)
    implements EngineRdd.Feed {
  SampleFeed(int node, Sample sample) {
    this(
        node,
        sample.getLowerBound(),
        sample.getUpperBound(),
        sample.getWithReplacement(),
        sample.getSeed());
  }

  @Override
  public TaskInput open(EngineRdd.Parents parents) {
    RandomSampler<?, ?> sampler =
        withReplacement
            ? new PoissonSampler<>(upperBound - lowerBound, false)
            : new BernoulliCellSampler<>(lowerBound, upperBound, false);
    sampler.setSeed(seedOf(parents.index()));
    return new TaskInput() {
      @Override
      public byte[] ask(byte[] request) {
        int rows = ByteBuffer.wrap(request).order(ByteOrder.LITTLE_ENDIAN).getInt();
        ByteBuffer counts =
            ByteBuffer.allocate(rows * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (counts.hasRemaining()) {
          counts.putInt(sampler.sample());
        }
        return counts.array();
      }
    };
  }

  /** With replacement, the partitions take their seeds in turn from one generator. */
  private long seedOf(int partition) {
    return withReplacement
        ? new Random(seed).longs(partition + 1L).reduce(0, (earlier, later) -> later)
        : seed + partition;
  }
}
