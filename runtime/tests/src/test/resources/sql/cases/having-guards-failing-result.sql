-- An output column that can fail raises no error for a row that a CASE, a HAVING on groups or a later filter keeps from it.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (shop STRING, takings INT, visits INT) USING parquet;
INSERT INTO t VALUES ('a', 10, 2), ('a', 20, 3), ('b', 5, 0);
-- route: native
SELECT shop, CASE WHEN sum(visits) > 0 THEN sum(takings) / sum(visits) END AS mean FROM t GROUP BY shop;
-- route: native
SELECT shop, sum(takings) / sum(visits) AS mean FROM t GROUP BY shop HAVING sum(visits) > 0;
-- route: native
SELECT shop, mean FROM (SELECT shop, sum(visits) AS n, sum(takings) / sum(visits) AS mean FROM t GROUP BY shop) WHERE n <> 0;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT sum(takings) / sum(visits) AS mean FROM t WHERE shop = 'b' HAVING sum(visits) > 0;
-- route: dispatched(monotonically_increasing_id)
SELECT * FROM (SELECT monotonically_increasing_id() AS n, visits, takings / visits AS mean FROM t) WHERE visits > 0;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT shop, sum(takings) / sum(visits) AS mean FROM t GROUP BY shop HAVING sum(takings) > 0;
