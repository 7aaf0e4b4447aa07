-- A full merge join streams, so a limit spares the later rows of its condition and of a side that needs no sort.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.sql.shuffle.partitions=1;
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE TABLE t USING parquet AS SELECT id k, id a FROM range(0, 12, 1, 2);
-- route: spark(a limit may stop this full join)
SELECT l.* FROM (SELECT l.k, r.a FROM t l JOIN t r ON l.k = r.k AND (l.a + r.a) div (l.k - 10) < 9) l FULL JOIN t r ON l.k = r.k LIMIT 3;
-- route: spark(a limit may stop this full join)
SELECT * FROM t l FULL JOIN t r ON l.k = r.k AND (l.a + r.a) div (l.k - 10) < 9 LIMIT 3;
-- route: native
SELECT * FROM (SELECT k, 60 div (a + 1) a FROM t) l FULL JOIN t r ON l.k = r.k LIMIT 3;
-- route: native
SELECT * FROM t l LEFT JOIN (SELECT l.k, r.a FROM t l JOIN t r ON l.k = r.k AND (l.a + r.a) div (l.k - 10) < 9) r ON l.k = r.k LIMIT 3;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM t l FULL JOIN t r ON l.k = r.k AND (l.a + r.a) div (l.k - 10) < 9;
