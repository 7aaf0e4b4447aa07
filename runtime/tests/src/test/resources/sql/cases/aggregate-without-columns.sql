-- An aggregate whose columns are all pruned yields one row, or none, however many batches it reads.
SET spark.halley.batchSize=16;
CREATE TABLE t USING parquet AS SELECT id, nullif(id % 3, 0) AS a, nullif(id % 4, 1) AS b FROM range(0, 1000, 1, 3);
-- route: native
SELECT count(*) FROM (SELECT sum(id) FROM t);
-- route: native
SELECT count(*) FROM (SELECT DISTINCT 1 FROM t);
-- route: native
SELECT count(DISTINCT 1), count(DISTINCT 2, 3) FROM t WHERE id < 0;
-- route: native
SELECT count(DISTINCT a, b), count(a, b), count(DISTINCT struct(a, b)) FROM t;
-- route: native
SELECT count(*) FROM (SELECT max(id) FROM t) CROSS JOIN (SELECT 2 FROM t LIMIT 40);
-- route: native
SELECT avg(id) FILTER (WHERE id > 990), avg(id) FILTER (WHERE id < 0) FROM t GROUP BY a;
