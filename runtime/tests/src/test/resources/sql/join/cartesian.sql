-- A Cartesian product has Spark's partitions, and its order in each.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=5;
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE TABLE l USING parquet AS SELECT id AS a, concat('a name that is long ', id) AS s FROM range(0, 14, 1, 2);
CREATE TABLE r USING parquet AS SELECT nullif(id, 6) AS b, array(map(id, 'x')) AS v FROM range(0, 9, 1, 2);

-- route: accelerated
SELECT *, monotonically_increasing_id() FROM l, r;
-- route: native
SELECT s, b FROM l JOIN r ON a < b;
-- route: native
SELECT count(*) FROM l, r, range(0, 5, 1, 3);
-- route: native
SELECT /*+ SHUFFLE_REPLICATE_NL(r) */ * FROM l JOIN r ON a = b;
-- route: native
SELECT * FROM l, (SELECT * FROM r WHERE b % 20 > 15);
-- route: native
SELECT * FROM l JOIN r ON a + b > (SELECT max(a) FROM l);
-- route: native
SELECT * FROM (SELECT a % 3, count(*) FROM l GROUP BY 1), (SELECT /*+ REPARTITION(2) */ b FROM r);
-- Each side draws for its own partition.
-- route: accelerated
SELECT * FROM (SELECT a, rand(1) FROM l), (SELECT b, spark_partition_id() FROM r TABLESAMPLE (70 PERCENT) REPEATABLE (2));
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM l JOIN r ON 9 div (a - b) > 1;
-- Spark computes a part that the condition repeats before its guard.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM l JOIN r ON a <> b AND (9 div (a - b) > 1 OR 9 div (a - b) < -1);

-- The right side spills.
SET spark.halley.batchSize=1000;
SET spark.halley.memory.limit=1;
-- route: native
SELECT sum(hash(a, id, t)) FROM l JOIN (SELECT id, repeat(id, 9) AS t FROM range(0, 30000, 1, 1)) ON (a + id) % 3 = 0;
-- route: accelerated
SELECT sum(hash(a, id, n)) FROM (SELECT *, monotonically_increasing_id() AS n FROM l JOIN range(0, 30000, 1, 1) ON (a + id) % 3 = 0);
