-- Every partitioning and every kind of column, through the columnar shuffle.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS
SELECT CAST(id AS INT) AS n, IF(id % 5 = 0, NULL, id % 7) AS k, CAST(id * 1.25 AS DECIMAL(30, 2)) AS wide,
  IF(id % 4 = 0, NULL, repeat('é', CAST(id % 9 AS INT))) AS s, id % 3 = 0 AS b, (id % 3 - 1) * 0.0D AS zero,
  IF(id % 6 = 0, NULL, array(id, NULL)) AS a, named_struct('x', id % 2, 'y', array('y')) AS st, map(id, 'v') AS m
FROM range(0, 100, 1, 3);

-- route: native
SELECT /*+ REPARTITION(5, k, s) */ * FROM t;
-- The partition of each row is Spark's, since a join's other side may be partitioned by Spark.
-- route: dispatched(spark_partition_id)
SELECT n, spark_partition_id() FROM (SELECT /*+ REPARTITION(7, k, s, wide, b, zero, a, st) */ * FROM t);
-- route: dispatched(spark_partition_id)
SELECT n, spark_partition_id() FROM (SELECT /*+ REPARTITION(8, n) */ * FROM t);
-- Above 200 partitions Spark uses another shuffle writer.
-- route: native
SELECT /*+ REPARTITION(201, n) */ n, s FROM t;
-- route: native
SELECT /*+ REPARTITION(3) */ n, s, a, st FROM t;
-- route: native
SELECT /*+ REPARTITION(3) */ n, m FROM t;
-- route: native
SELECT /*+ REPARTITION(1) */ * FROM t;
-- route: native
SELECT count(*) FROM (SELECT /*+ REPARTITION(3) */ 1 FROM t);
-- route: native
SELECT * FROM t ORDER BY s DESC NULLS FIRST, wide;
-- route: native
SELECT n FROM t WHERE n < 0 ORDER BY n;
-- route: native
SELECT /*+ REBALANCE(k) */ n, k FROM t;

SET spark.halley.shuffle.enabled=false;
-- route: spark(spark.halley.shuffle.enabled)
SELECT k, sum(wide), count(s), avg(n) FROM t GROUP BY k;
