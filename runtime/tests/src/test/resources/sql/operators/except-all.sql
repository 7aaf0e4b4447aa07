-- EXCEPT ALL and INTERSECT ALL repeat each row as often as it is left.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=4;
CREATE TABLE l USING parquet AS SELECT nullif(id % 4, 1) AS k, concat('a value that is long ', id % 2) AS s, array(id % 2, NULL) AS v FROM range(0, 50, 1, 2);
CREATE TABLE r USING parquet AS SELECT nullif(id % 3, 1) AS k, concat('a value that is long ', id % 2) AS s, array(id % 2, NULL) AS v FROM range(0, 20, 1, 2);

-- route: native
SELECT * FROM l EXCEPT ALL SELECT * FROM r;
-- route: native
SELECT * FROM l INTERSECT ALL SELECT * FROM r;
-- route: native
SELECT * FROM r EXCEPT ALL SELECT * FROM r;
-- route: native
SELECT k, k AS j FROM l EXCEPT ALL SELECT k, 0 FROM r;
-- route: native
SELECT count(*) FROM (SELECT k, 1 FROM l INTERSECT ALL SELECT k, 1 FROM r);
-- route: native
SELECT s, count(*) FROM (SELECT * FROM l EXCEPT ALL SELECT * FROM r) WHERE k > 0 GROUP BY s;
-- One row stands for many batches.
SET spark.halley.batchSize=8192;
-- route: native
SELECT count(*), sum(size(v)) FROM (SELECT sequence(0, id % 2 + 20) AS v FROM range(100000) EXCEPT ALL SELECT sequence(0, k + 20) FROM r);
