-- matrix: spark.sql.adaptive.enabled=true,false
CREATE TABLE t USING parquet AS SELECT id, id % 4 AS k, CAST(id % 3 AS STRING) AS s FROM range(0, 30, 1, 3);

-- route: native
SELECT id, s FROM t WHERE k = 1 UNION ALL SELECT k, s FROM t UNION ALL SELECT id, 'r' FROM range(5, -9, -4, 3);
-- route: native
SELECT /*+ COALESCE(1) */ id FROM t;
-- route: native
SELECT count(*) FROM (SELECT /*+ COALESCE(1) */ id FROM range(0));
-- route: spark(limits of a long)
SELECT id FROM range(9223372036854775800, -9223372036854775800, -4000000000000000000, 2);
-- route: native
SELECT k, s, sum(id) FROM t GROUP BY ROLLUP (k, s);
-- A union of inputs that are partitioned alike is not shuffled again, on either engine.
-- route: native
SELECT k, sum(n) FROM (SELECT k, count(*) AS n FROM t GROUP BY k UNION ALL SELECT k, max(id) FROM t GROUP BY k) GROUP BY k;
SET spark.halley.operator.UnionExec.enabled=false;
-- route: spark(UnionExec.enabled)
SELECT k, sum(n) FROM (SELECT k, count(*) AS n FROM t GROUP BY k UNION ALL SELECT k, max(id) FROM t GROUP BY k) GROUP BY k;
