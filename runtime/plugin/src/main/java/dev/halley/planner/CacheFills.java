package dev.halley.planner;

import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import scala.runtime.BoxedUnit;

/** Which scans fill their cache. Once a query has run, its cache no longer tells. */
public final class CacheFills {
  private static final TreeNodeTag<Boolean> FILLS = new TreeNodeTag<>("halley.fillsCache");

  private CacheFills() {}

  static void note(SparkPlan plan) {
    plan.foreach(
        node -> {
          if (node instanceof InMemoryTableScanExec scan) {
            scan.setTagValue(FILLS, fills(scan));
          }
          return BoxedUnit.UNIT;
        });
  }

  /** Whether the cache was still to be filled when the scan was planned. */
  public static boolean fills(InMemoryTableScanExec scan) {
    return scan.getTagValue(FILLS)
        .getOrElse(() -> !scan.relation().cacheBuilder().isCachedColumnBuffersLoaded());
  }
}
