-- Every kind of join, by each of Spark's strategies, over null and repeated keys.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=3;
CREATE TABLE l USING parquet AS
SELECT CAST(nullif(id % 7, 3) AS INT) AS k, nullif(id, 8) AS a, concat('a name that is long ', id) AS s FROM range(0, 20, 1, 2);
CREATE TABLE r USING parquet AS
SELECT CAST(nullif(id % 5 + 3, 5) AS INT) AS k, nullif(id, 6) AS b, array(named_struct('m', map(id, 'x'))) AS v FROM range(0, 12, 1, 2);

-- route: native
SELECT /*+ BROADCAST(r) */ * FROM l JOIN r ON l.k = r.k;
-- route: native
SELECT /*+ BROADCAST(l) */ s, b FROM l RIGHT JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ BROADCAST(r) */ * FROM l LEFT JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ BROADCAST(r) */ s FROM l SEMI JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ BROADCAST(r) */ s FROM l ANTI JOIN r ON l.k = r.k;
-- route: native
SELECT s FROM l WHERE a = 0 OR EXISTS (SELECT 1 FROM r WHERE l.k = r.k AND a > b);

-- route: native
SELECT /*+ SHUFFLE_HASH(l) */ * FROM l LEFT JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ SHUFFLE_HASH(r) */ * FROM l FULL JOIN r ON l.k <=> r.k AND a > b;

-- route: native
SELECT /*+ MERGE(r) */ * FROM l RIGHT JOIN r ON l.k = r.k;
-- route: native
SELECT /*+ MERGE(r) */ * FROM l FULL JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ MERGE(l) */ count(*), sum(b) FROM r ANTI JOIN l ON l.k = r.k AND a > b;
-- No column is read from either side.
-- route: native
SELECT /*+ MERGE(r) */ count(*) FROM l JOIN r ON l.k = r.k;

-- route: native
SELECT /*+ BROADCAST(r) */ s, b FROM l CROSS JOIN r;
-- route: native
SELECT /*+ BROADCAST(l) */ s, b FROM l RIGHT JOIN r ON a < b;
-- route: native
SELECT s FROM l ANTI JOIN r ON a < b;
-- route: native
SELECT s, b FROM l FULL JOIN r ON a < b;
