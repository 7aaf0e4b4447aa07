-- A null in a later argument does not hide an error from an earlier one, but a null first argument skips the rest.
CREATE TABLE t (id INT, txt STRING, n INT, day DATE) USING parquet;
INSERT INTO t VALUES (1, 'soon', NULL, NULL), (2, '2018-01-31', 1, DATE '2017-12-31');
-- route: accelerated, fails: CAST_INVALID_INPUT
SELECT months_between(CAST(txt AS TIMESTAMP), day) AS r FROM t;
-- route: accelerated, fails: CAST_INVALID_INPUT
SELECT add_months(to_date(txt), n) AS r FROM t;
-- route: accelerated
SELECT id, months_between(day, CAST(txt AS TIMESTAMP)) AS r FROM t;
-- route: accelerated
SELECT id, date_add(day, CAST(replace(txt, '-01-', '') AS INT)) AS r FROM t;
-- route: accelerated
SELECT id, add_months(try_cast(txt AS DATE), n) AS r FROM t;
