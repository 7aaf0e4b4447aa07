-- Each engine reads the other's buffers.
CREATE TABLE t USING parquet AS
SELECT id, id % 5 AS g, IF(id % 5 = 0, NULL, id) AS n, IF(id % 5 = 0, NULL, CAST(id / 8 AS DECIMAL(20, 3))) AS d,
  IF(id % 5 = 0, NULL, make_ym_interval(0, CAST(id AS INT))) AS months
FROM range(0, 100, 1, 1);
SET spark.halley.expression.BitwiseNot.enabled=false;
-- Only the last stage has the expression that is turned off.
-- route: spark(BitwiseNot)
SELECT ~g, count(n), sum(n), try_sum(n), sum(d), avg(d), avg(n), sum(months), avg(months), min(d), first(n), last(n, true),
  max_by(d, n), kurtosis(n), corr(n, d), approx_count_distinct(n)
FROM t GROUP BY g;
-- Only the first stage has it.
-- route: spark(BitwiseNot)
SELECT g, count(~n), sum(n), try_sum(n), sum(d), avg(d), avg(n), sum(months), avg(months), min(d), first(n), last(n, true),
  max_by(d, n), kurtosis(n), corr(n, d), approx_count_distinct(n)
FROM t GROUP BY g;
-- A private buffer takes the other stage to Spark too.
-- route: spark(partial results in one format)
SELECT ~g, median(n) FROM t GROUP BY g;
