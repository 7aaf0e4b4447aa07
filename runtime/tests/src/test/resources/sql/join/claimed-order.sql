-- Spark plans no sort above these joins, and trusts the order that they claim.
SET spark.halley.batchSize=4;
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE TABLE l USING parquet AS SELECT nullif(id * 7 % 11, 2) AS k, id AS a FROM range(0, 30, 1, 2);
CREATE TABLE r USING parquet AS SELECT nullif(id * 5 % 13, 3) AS k, id AS b FROM range(0, 60, 1, 2);

-- route: native
SELECT a, b, sum(a) OVER (PARTITION BY r.k) FROM l JOIN r ON l.k = r.k;
-- route: native
SELECT a, b, sum(b) OVER (PARTITION BY r.k) FROM l RIGHT JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT a, sum(a) OVER (PARTITION BY k) FROM l SEMI JOIN r ON l.k = r.k AND a > b;
-- route: native
SELECT /*+ BROADCAST(r) */ a, b, sum(b) OVER (PARTITION BY s.k)
FROM (SELECT k, a, rank() OVER (PARTITION BY k ORDER BY a) AS place FROM l) s LEFT JOIN r ON place = r.k;
SET spark.halley.operator.WindowExec.enabled=false;
-- route: spark(WindowExec)
SELECT a, b, sum(a) OVER (PARTITION BY l.k) FROM l LEFT JOIN r ON l.k = r.k;
