-- A sample with a seed picks the rows that Spark picks, after a filter, a join or a repartition, and computes nothing for the others.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t USING parquet AS SELECT id, id % 5 AS k, id % 3 AS z FROM range(30);
-- route: native
SELECT id FROM (SELECT id FROM t WHERE z > 0) TABLESAMPLE (30 PERCENT) REPEATABLE (7);
-- route: native
SELECT count(*) AS n, sum(x * y) AS s FROM (SELECT /*+ BROADCAST(b) */ a.id AS x, b.id AS y FROM t a JOIN t b ON a.k = b.k) TABLESAMPLE (30 PERCENT) REPEATABLE (7);
-- route: native
SELECT id FROM (SELECT /*+ REPARTITION(3) */ id FROM t) TABLESAMPLE (30 PERCENT) REPEATABLE (7);
-- route: native
SELECT * FROM (SELECT id, 6 / z AS q FROM t) TABLESAMPLE (10 PERCENT) REPEATABLE (3);
SET spark.halley.operator.SampleExec.enabled=false;
-- route: spark(first use)
SELECT * FROM (SELECT id, 6 / z AS q FROM t) TABLESAMPLE (10 PERCENT) REPEATABLE (3);
