-- A frame that lies wholly before or after its row, or is empty, gives Spark's values.
CREATE TABLE t USING parquet AS SELECT id % 2 AS k, id, nullif(id * 3 % 7, 0) AS v FROM range(12);
-- route: native
SELECT id, sum(v) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING), max(v) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), count(v) OVER (PARTITION BY k ORDER BY id DESC RANGE BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING), last(v, true) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) FROM t;
-- route: native
SELECT id, lag(v, -1, 99) OVER w, lead(v, 0) OVER w, nth_value(v, 2) IGNORE NULLS OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY id);
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id, lag(v, 1, 12 / (id - 5)) OVER (PARTITION BY k ORDER BY id) FROM t;
