-- A null inside a map stays null when one of Spark's operators reads a native batch.
CREATE TABLE t (g INT, k STRING, v INT) USING parquet;
INSERT INTO t VALUES (1, 'a', 7), (1, 'b', NULL);
SET spark.halley.operator.SampleExec.enabled=false;
-- route: spark(SampleExec)
SELECT regexp_replace(to_xml(struct(m)), '\\s', '') AS x FROM (SELECT /*+ REPARTITION(2, g) */ g, map(k, v) AS m FROM t) TABLESAMPLE (99.99 PERCENT) REPEATABLE (1);
