-- Frames that span blocks and pages, and are put together from their buffers.
SET spark.halley.batchSize=600;
CREATE TABLE t USING parquet AS
SELECT id, id DIV 2200 AS p, IF(id % 7 = 0, NULL, id * id % 1009) AS n, CAST(id % 101 / 4 AS DECIMAL(20, 2)) AS d
FROM range(0, 2600, 1, 1);
-- route: native
SELECT id, sum(n) OVER w, avg(d) OVER w, min_by(id, n) OVER w, first(n) OVER w, last(n, true) OVER w, variance(n) OVER w,
  count(*) OVER w, sum(d) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
FROM t WINDOW w AS (PARTITION BY p ORDER BY id ROWS BETWEEN 300 PRECEDING AND 1100 FOLLOWING);
-- Long arrays leave in smaller batches.
-- route: native
SELECT id, hash(collect_list(n) OVER (PARTITION BY p ORDER BY id)), hash(collect_set(n) OVER (PARTITION BY p)) FROM t;
-- Spark never computes the bound that would overflow, because no row is left to compare with it.
CREATE TABLE top USING parquet AS SELECT * FROM VALUES (2147483646), (2147483647) AS t(n);
-- route: native
SELECT n, count(*) OVER (ORDER BY n RANGE BETWEEN CURRENT ROW AND 1 FOLLOWING) FROM top;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT n, count(*) OVER (ORDER BY n RANGE BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM top;
SET spark.sql.optimizer.excludedRules=org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
-- route: spark(not a literal), fails: INTERNAL_ERROR
SELECT count(*) OVER (ORDER BY n ROWS 1 PRECEDING) FROM top;
