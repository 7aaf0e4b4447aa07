-- With IGNORE NULLS, lead and lag count only non-null rows, across runs of nulls and under a LIMIT.
CREATE TABLE t (tick INT, reading INT) USING parquet;
INSERT INTO t VALUES (1, 7), (2, 3), (3, 9), (4, 6), (5, 2), (6, NULL), (7, NULL), (8, NULL), (9, 5), (10, 8), (11, NULL), (12, 1);
-- route: native
SELECT tick, lead(reading, 2) IGNORE NULLS OVER (ORDER BY tick) AS two, lead(reading, 3, 0) IGNORE NULLS OVER (ORDER BY tick) AS three FROM t;
-- route: native
SELECT tick, lag(reading, 2) IGNORE NULLS OVER (ORDER BY tick) AS back, lag(reading, 0) IGNORE NULLS OVER (ORDER BY tick) AS same FROM t;
-- route: native
SELECT tick, nth_value(reading, 2) IGNORE NULLS OVER (ORDER BY tick ROWS BETWEEN CURRENT ROW AND 4 FOLLOWING) AS second FROM t;
-- route: native
SELECT tick, lead(reading) IGNORE NULLS OVER (ORDER BY tick) AS upcoming FROM t WHERE tick >= 5 ORDER BY tick LIMIT 2;
