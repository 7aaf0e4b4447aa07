-- A union on Spark reads rows from a native operator, below which Spark's own scan gives batches.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.operator.UnionExec.enabled=false;
SET spark.halley.operator.FilterExec.enabled=false;
SET spark.halley.rows.alwaysConvert=true;
CREATE TABLE t USING orc AS SELECT id FROM range(9);
-- route: spark(UnionExec.enabled)
SELECT id + 1 FROM t WHERE id > 2 UNION ALL SELECT id FROM t;
