package dev.halley.testkit.tpc;

import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A benchmark's table at one scale, which tasks can generate part by part. */
interface GeneratedTable extends Serializable {
  String name();

  StructType schema();

  /** Roughly how many rows it has. */
  long size();

  /** The rows of one of {@code parts} parts, counted from one. */
  Iterator<InternalRow> rows(int part, int parts);
}
