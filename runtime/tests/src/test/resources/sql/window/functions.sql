-- matrix: spark.halley.batchSize=3,8192
CREATE TABLE t USING parquet AS
SELECT id, NULLIF(CAST(sqrt(id) AS INT) % 5, 4) AS p, IF(id % 9 = 0, NULL, CAST(id * 7 % 13 AS INT)) AS o,
  IF(id % 4 = 0 OR id BETWEEN 20 AND 30, NULL, id * id % 31) AS n, IF(id % 5 = 0, NULL, concat('a long text, number ', id % 7)) AS s,
  CAST(id % 17 / 4 AS DECIMAL(6, 2)) AS d, element_at(array(0D, -0D, double('NaN'), -1.5D, 1D, NULL), CAST(id % 6 + 1 AS INT)) AS x,
  date_add(DATE '2020-01-25', CAST(id AS INT)) AS day
FROM range(0, 90, 1, 1);
-- route: native
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, sum(n) OVER w, avg(d * 1000000000) OVER w,
  sum(d) OVER w, count(*) OVER w, max(s) OVER w, min(n) OVER (PARTITION BY p ORDER BY o RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
FROM t WINDOW w AS (PARTITION BY p ORDER BY o);
-- route: native
SELECT id, row_number() OVER w, ntile(4) OVER w, ntile(50) OVER w, lead(s) OVER w, lag(n, 2, id) OVER w, lead(n, -1, 0) OVER w,
  lag(n, 0) IGNORE NULLS OVER w, lead(n, 2) IGNORE NULLS OVER w, lag(s, 3, 'none') IGNORE NULLS OVER w, lead(n, 500) OVER w,
  nth_value(n, 3) OVER w, nth_value(n, 3) IGNORE NULLS OVER w, last(n, true) OVER w, collect_list(n) OVER w, stddev(n) OVER w
FROM t WINDOW w AS (PARTITION BY p ORDER BY id);
-- route: native
SELECT id,
  sum(n) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING),
  first(s) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 5 FOLLOWING),
  count(n) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING),
  max(n) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 4 FOLLOWING),
  percentile_approx(n, 0.5) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN 5 PRECEDING AND 2 PRECEDING),
  nth_value(n, 2) IGNORE NULLS OVER (PARTITION BY p ORDER BY id ROWS BETWEEN CURRENT ROW AND 4 FOLLOWING),
  nth_value(s, 9) OVER (PARTITION BY p ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
  avg(n) OVER (PARTITION BY p), count(*) OVER ()
FROM t;
-- route: native
SELECT id,
  sum(id) OVER (PARTITION BY p ORDER BY o RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING),
  sum(id) OVER (PARTITION BY p ORDER BY o DESC NULLS FIRST RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING),
  sum(id) OVER (PARTITION BY p ORDER BY o NULLS LAST RANGE BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING),
  sum(id) OVER (PARTITION BY p ORDER BY d DESC RANGE BETWEEN 0.5 PRECEDING AND CURRENT ROW),
  sum(id) OVER (PARTITION BY p ORDER BY x RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING),
  rank() OVER (PARTITION BY p ORDER BY x), count(*) OVER (PARTITION BY x)
FROM t;
-- route: accelerated
SELECT id, sum(id) OVER (ORDER BY day RANGE 3 PRECEDING), sum(id) OVER (ORDER BY day DESC RANGE INTERVAL '1' MONTH PRECEDING),
  sum(id) OVER (ORDER BY CAST(day AS TIMESTAMP) RANGE INTERVAL '50' HOUR PRECEDING)
FROM t;
-- route: native
SELECT id, r FROM (SELECT id, rank() OVER (PARTITION BY p ORDER BY o) AS r FROM t) WHERE r <= 3;
-- route: native
SELECT id, r FROM (SELECT id, dense_rank() OVER (ORDER BY o DESC) AS r FROM t) WHERE r < 3;
-- route: native
SELECT id, r FROM (SELECT id, row_number() OVER (PARTITION BY s ORDER BY id DESC) AS r FROM t) WHERE r = 2;
