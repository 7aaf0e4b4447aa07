-- The two zeros compare equal, so min and max keep the first one seen, and NaN is larger than every number.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (g INT, x DOUBLE) USING parquet;
INSERT INTO t VALUES (1, 0.0D), (1, -0.0D), (2, -0.0D), (2, 0.0D), (3, double('NaN')), (3, double('Infinity')), (4, double('NaN')), (4, NULL), (5, double('-Infinity'));
-- route: accelerated
SELECT g, min(x) AS lo, max(x) AS hi FROM t GROUP BY g;
-- route: accelerated
SELECT min(x) AS lo, max(x) AS hi FROM t WHERE g = 1;
-- route: accelerated
SELECT g, x, least(x, 0.0D) AS l, greatest(x, -0.0D) AS h, array_min(array(x, -x)) AS am FROM t;
-- route: accelerated
SELECT x, count(*) AS n FROM t GROUP BY x;
