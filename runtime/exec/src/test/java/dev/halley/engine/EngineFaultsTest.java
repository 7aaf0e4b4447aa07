package dev.halley.engine;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.halley.kernels.Kernels;
import dev.halley.proto.BlockInput;
import dev.halley.proto.BlockWriter;
import dev.halley.proto.Expression;
import dev.halley.proto.Filter;
import dev.halley.proto.Plan;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Range;
import dev.halley.proto.Task;
import dev.halley.serde.Exprs;
import dev.halley.serde.internal.Wire;
import dev.halley.types.WireValues;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** Whatever goes wrong in the engine is an exception, after which the JVM carries on. */
class EngineFaultsTest {
  private static final Expression COLUMN = Wire.column(0, DataTypes.LongType).flatten();
  private static final PlanNode RANGE =
      longs().setRange(Range.newBuilder().setStep(1).setRows(5).setSlices(1)).build();
  private static final PlanNode BLOCKS =
      longs().setBlockInput(BlockInput.getDefaultInstance()).build();
  private static final TaskInput NO_BLOCKS = TaskInput.ofBlocks(List.<byte[]>of().iterator());

  @Test
  void aPanicIsAnException() {
    // A partition id must be an int, and the engine takes the planner's word for it.
    var writer =
        BlockWriter.newBuilder()
            .setPartitions(2)
            .setDirect(BlockWriter.Keys.newBuilder().addKeys(COLUMN));
    byte[] plan = plan(RANGE, longs().addChildren(0).setBlockWriter(writer).build());
    assertThat(assertThrows(EngineException.class, () -> countRows(plan, NO_BLOCKS)))
        .hasMessageThat()
        .contains("panicked");
    assertThat(countRows(plan(RANGE), NO_BLOCKS)).isEqualTo(5);
  }

  @Test
  void aDamagedBlockIsAnException() {
    TaskInput damaged = TaskInput.ofBlocks(List.of(new byte[] {9, 0, 0, 0, 0, 1}).iterator());
    assertThat(assertThrows(EngineException.class, () -> countRows(plan(BLOCKS), damaged)))
        .hasMessageThat()
        .contains("block is damaged");
  }

  @Test
  void anExceptionFromAnUpcallComesBackUnchanged() {
    IOException failure = new IOException("the disk is gone");
    TaskInput failing =
        new TaskInput() {
          @Override
          public byte[] nextBlock() throws IOException {
            throw failure;
          }
        };
    assertThat(assertThrows(IOException.class, () -> countRows(plan(BLOCKS), failing)))
        .isSameInstanceAs(failure);
  }

  @Test
  void aDamagedPlanIsRefusedOrAccepted() {
    Expression condition =
        Exprs.call(Kernels.LESS, Wire.column(0, DataTypes.LongType), Exprs.literal(3L)).flatten();
    byte[] plan =
        plan(
            RANGE,
            longs().addChildren(0).setFilter(Filter.newBuilder().addConditions(condition)).build());
    assertThat(countRows(plan, NO_BLOCKS)).isEqualTo(3);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] damaged = plan.clone();
      for (int flips = random.nextInt(3); flips >= 0; flips--) {
        damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
      }
      try {
        start(damaged, NO_BLOCKS).close();
      } catch (EngineException e) {
        assertThat(e).hasMessageThat().doesNotContain("panicked");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1500);
  }

  @Test
  void aNewThreadCanUseTheEngineAfterTheOneThatLoadedIt() {
    for (int i = 0; i < 20; i++) {
      var rows =
          CompletableFuture.supplyAsync(
              () -> countRows(plan(RANGE), NO_BLOCKS), work -> new Thread(work).start());
      assertThat(rows.join()).isEqualTo(5);
    }
  }

  private static int countRows(byte[] plan, TaskInput input) {
    int rows = 0;
    try (EngineTask task = start(plan, input)) {
      while (task.hasNext()) {
        rows += task.next().numRows();
      }
    }
    return rows;
  }

  private static EngineTask start(byte[] plan, TaskInput input) {
    byte[] task = Task.newBuilder().setBatchSize(8).build().toByteArray();
    return EngineTask.onDriver(
        new EnginePlan(
            plan, task, List.of(DataTypes.LongType), List.of(Map.of()), Map.of(), List.of(), 0),
        input);
  }

  private static PlanNode.Builder longs() {
    return PlanNode.newBuilder().addOutput(WireValues.type(DataTypes.LongType));
  }

  private static byte[] plan(PlanNode... nodes) {
    return Plan.newBuilder().addAllNodes(List.of(nodes)).build().toByteArray();
  }
}
