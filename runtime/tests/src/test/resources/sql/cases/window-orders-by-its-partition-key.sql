-- A ranking whose order repeats its partition key, or is a constant, still limits each group.
CREATE TABLE t USING parquet AS SELECT id % 4 AS k, nullif(id % 3, 0) AS j FROM range(40);
-- route: native
SELECT * FROM (SELECT k, row_number() OVER (PARTITION BY k ORDER BY k) AS n FROM t) WHERE n = 1;
-- route: native
SELECT k, count(*) FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY k) AS n FROM t) WHERE n = 1 GROUP BY k;
-- route: native
SELECT j, count(*) FROM (SELECT j, dense_rank() OVER (PARTITION BY j ORDER BY 1 + 1) AS n FROM t) WHERE n < 2 GROUP BY j;
-- route: native
SELECT count(*) FROM (SELECT row_number() OVER (ORDER BY (SELECT 1)) AS n FROM t) WHERE n <= 7;
