-- AND, OR, CASE and coalesce must not raise an error from an operand that Spark never evaluates for that row.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id INT, n INT, d INT, s STRING) USING parquet;
INSERT INTO t VALUES (1, 12, 4, '3'), (2, 9, 0, 'n/a'), (3, 8, 2, '11'), (4, 5, 5, '7'), (5, NULL, 1, '2');
-- route: accelerated
SELECT id, d <> 0 AND n DIV d > 2 AS r FROM t;
-- route: accelerated
SELECT id, d = 0 OR n % d = 0 AS r FROM t;
-- route: accelerated
SELECT id FROM t WHERE length(s) < 3 AND CAST(s AS INT) > 2;
-- route: accelerated
SELECT id, CASE WHEN d = 0 THEN -1 ELSE n DIV d END AS c, coalesce(n, CAST(s AS INT)) AS k FROM t;
-- route: accelerated, fails: DIVIDE_BY_ZERO
SELECT id, d >= 0 AND n DIV d > 2 AS r FROM t;
