-- A nested-loop join that keeps rows of its broadcast side has Spark's partitions, and its order in each.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=3;
CREATE TABLE l USING parquet AS SELECT nullif(id, 8) AS a, concat('a name that is long ', id) AS s, array(id, NULL) AS w FROM range(0, 20, 1, 2);
CREATE TABLE r USING parquet AS SELECT nullif(id * 2 + 5, 7) AS b, array(named_struct('m', map(id, 'x'))) AS v FROM range(0, 12, 1, 2);

-- route: accelerated
SELECT /*+ BROADCAST(l) */ *, monotonically_increasing_id() FROM l LEFT JOIN r ON a > b;
-- route: accelerated
SELECT /*+ BROADCAST(r) */ *, monotonically_increasing_id() FROM l RIGHT JOIN r ON a > b;
-- route: accelerated
SELECT /*+ BROADCAST(l) */ *, monotonically_increasing_id() FROM l FULL JOIN r ON a > b;
-- route: accelerated
SELECT /*+ BROADCAST(r) */ *, monotonically_increasing_id() FROM l FULL JOIN r ON a > b;
-- route: accelerated
SELECT /*+ BROADCAST(l) */ *, monotonically_increasing_id() FROM l SEMI JOIN r ON a > b;
-- route: accelerated
SELECT /*+ BROADCAST(l) */ *, monotonically_increasing_id() FROM l ANTI JOIN r ON a > b;
-- route: native
SELECT /*+ BROADCAST(l) */ count(*) FROM l FULL JOIN r;
-- route: native
SELECT /*+ BROADCAST(l) */ count(*), count(b) FROM l LEFT JOIN r ON a + b > (SELECT max(b) FROM r);
-- route: native
SELECT /*+ BROADCAST(l) */ * FROM l FULL JOIN (SELECT * FROM r WHERE b % 50 > 40) ON a > b;
-- route: native
SELECT /*+ BROADCAST(e) */ * FROM (SELECT * FROM l WHERE a % 50 > 40) e FULL JOIN r ON a > b;
-- route: native
SELECT /*+ BROADCAST(l) */ s FROM l SEMI JOIN r;
-- route: native
SELECT /*+ BROADCAST(l) */ s FROM l ANTI JOIN r;
-- route: native
SELECT /*+ BROADCAST(l) */ s FROM l ANTI JOIN (SELECT * FROM r WHERE b % 50 > 40);
-- Spark goes on testing a row that has a match.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT /*+ BROADCAST(l) */ s FROM l SEMI JOIN range(0, 30, 1, 1) ON a div (id - 25) < 99;
-- The small side of an existence join is broadcast, even on the left.
SET spark.sql.autoBroadcastJoinThreshold=5000;
-- route: accelerated
SELECT *, monotonically_increasing_id() FROM l WHERE a = 0 OR EXISTS (SELECT 1 FROM range(12, 3000, 1, 3) WHERE a > id);
