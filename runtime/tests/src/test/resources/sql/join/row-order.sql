-- A row's number shows where it stands. The small limit makes every operator spill.
-- matrix: spark.halley.memory.limit=0,1
SET spark.halley.batchSize=50;
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.shuffle.partitions=2;
SET spark.sql.adaptive.coalescePartitions.enabled=false;
CREATE TABLE l USING parquet AS
SELECT nullif(id * 7 % 41, 2) AS k, nullif(id % 4, 1) AS j, id AS a, 1 / (id + 1) AS x FROM range(0, 150, 1, 1);
CREATE TABLE r USING parquet AS
SELECT nullif(id * 5 % 67 + 20, 23) AS k, nullif(id % 5, 3) AS j, id AS b FROM range(0, 700, 1, 1);

-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM l JOIN r USING (k);
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM r JOIN l USING (k);
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM l LEFT JOIN r ON l.k = r.k AND a > b;
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM l RIGHT JOIN r ON l.k + 1 = r.k AND l.j = r.j;
-- route: dispatched(monotonically_increasing_id)
SELECT a, monotonically_increasing_id() FROM l SEMI JOIN r ON l.k = r.k AND a > b;
-- route: dispatched(monotonically_increasing_id)
SELECT b, monotonically_increasing_id() FROM r ANTI JOIN l USING (k);
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM l FULL JOIN r ON l.k = r.k AND a > b;
-- A key with a null comes right after the key before it on its own side.
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id() FROM l FULL JOIN r USING (k, j);
-- route: dispatched(monotonically_increasing_id)
SELECT a, b, monotonically_increasing_id()
FROM (SELECT * FROM l DISTRIBUTE BY k SORT BY k, a DESC) JOIN (SELECT * FROM r DISTRIBUTE BY k SORT BY k, b DESC) USING (k);
-- route: spark(slots of its hash table)
SELECT /*+ SHUFFLE_HASH(l) */ collect_list(array(a, b)) FILTER (WHERE b IS NOT NULL) FROM l FULL JOIN r USING (k);

-- The order passes through aggregates, broadcasts and shuffles.
-- route: dispatched(monotonically_increasing_id)
SELECT k, b % 3, sum(a), monotonically_increasing_id() FROM l JOIN r USING (k) GROUP BY 1, 2;
-- route: native
SELECT k, count(*) FROM l JOIN r USING (k) GROUP BY k LIMIT 3;
-- route: native
SELECT k, sum(x), avg(a), stddev(x) FROM l JOIN r USING (k) GROUP BY k;
SET spark.sql.shuffle.partitions=1;
-- The small table in front of Spark's own takes no null key, and gives its groups first.
SET spark.sql.codegen.aggregate.map.twolevel.enabled=false;
-- route: native
SELECT collect_list(g) FROM (SELECT b % 50 AS g, count(*) FROM l JOIN r USING (k) GROUP BY 1);
-- route: native
SELECT collect_list(g) FROM (SELECT b % 50 AS g FROM l JOIN r USING (k) GROUP BY ROLLUP (b % 50, a % 2));
-- route: dispatched(monotonically_increasing_id)
SELECT /*+ BROADCAST(s) */ id, a, b, monotonically_increasing_id()
FROM range(0, 3, 1, 1) JOIN (SELECT * FROM l JOIN r USING (k)) s ON id = a % 50;
-- route: native
SELECT sum(a) FROM (SELECT a FROM l JOIN r USING (k) ORDER BY l.j LIMIT 1);
-- route: native
SELECT a, b, sum(b) OVER (PARTITION BY l.j ORDER BY r.j ROWS 1 PRECEDING) FROM l JOIN r USING (k);
-- route: native
SELECT max(if(k % 2 = 0, 0D, -0D)), min(if(k % 2 = 1, 0D, -0D)) FROM r JOIN l USING (k);

-- Spark never evaluates the other side of a sort-merge join whose first side is empty.
-- route: native
SELECT a, q FROM (SELECT * FROM l WHERE a % 2 = 5) LEFT JOIN (SELECT k, 1 / (count(*) - count(*)) AS q FROM r GROUP BY k) USING (k);

-- route: spark(slots of its hash table)
SELECT a, b, monotonically_increasing_id() FROM (SELECT /*+ SHUFFLE_HASH(l) */ * FROM l LEFT JOIN r USING (k));
-- route: spark(slots of its hash table)
SELECT * FROM (SELECT /*+ SHUFFLE_HASH(r) */ a, b FROM l FULL JOIN r USING (k)) TABLESAMPLE (50 PERCENT) REPEATABLE (1);
SET spark.halley.operator.ShuffledHashJoinExec.allowIncompatible=true;
-- route: native
SELECT count(*) FROM (SELECT /*+ SHUFFLE_HASH(l) */ * FROM l LEFT JOIN r USING (k) LIMIT 9);
