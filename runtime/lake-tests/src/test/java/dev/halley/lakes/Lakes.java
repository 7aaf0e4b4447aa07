package dev.halley.lakes;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.halley.testkit.LocalSpark;
import dev.halley.version.SparkVersion;
import java.io.File;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives the shared session Delta, and Iceberg as the catalog {@code ice}. */
public final class Lakes implements BeforeAllCallback {
  private static final boolean HAS_ICEBERG = !SparkVersion.V4_2.isReached();

  static {
    String extensions = "io.delta.sql.DeltaSparkSessionExtension";
    if (HAS_ICEBERG) {
      extensions += ",org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";
    }
    File warehouse = Utils.createTempDir(System.getProperty("java.io.tmpdir"), "iceberg");
    System.setProperty("spark.sql.extensions", extensions);
    System.setProperty(
        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
    System.setProperty("spark.databricks.delta.snapshotPartitions", "1");
    System.setProperty("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog");
    System.setProperty("spark.sql.catalog.ice.type", "hadoop");
    System.setProperty("spark.sql.catalog.ice.cache-enabled", "false");
    System.setProperty("spark.sql.catalog.ice.warehouse", warehouse.toString());
  }

  static void assumeIceberg() {
    assumeTrue(HAS_ICEBERG, "Iceberg has no build for this Spark");
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    LocalSpark.shared();
  }
}
