-- No error from a row or an operand that Spark never evaluates.
CREATE TABLE t USING parquet AS SELECT /*+ COALESCE(1) */ * FROM VALUES
  (1, 0, NULL, 'x'), (2147483647, 2, 2, '2'), (NULL, 0, NULL, 'x'), (6, 3, 0, '3') AS t(a, b, n, s);
SET spark.sql.ansi.enabled=true;
-- route: native
SELECT b <> 0 AND a / b > 1, b = 0 OR a % b = 1, if(b = 0, -1, a div b), coalesce(nullif(b, 2), 4 / b),
  CASE WHEN b = 0 THEN 0 WHEN int(s) > 2 THEN a + 1 ELSE a - 1 END, nanvl(double(b), 1 / (b - b)),
  b IN (0, int(s)), n + pmod(7, b), (9 / b + 1) / nullif(n, 0) FROM t;
-- route: native
SELECT try_divide(a + 1, b - 2) FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT n > 0 AND a / b > 1 FROM t;
-- route: native, fails: CAST_INVALID_INPUT
SELECT int(s) + n FROM t;
-- route: native, fails: CAST_INVALID_INPUT
SELECT greatest(n, int(s)) FROM t;
-- The error in the earliest row wins, whichever column it is in.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT a + 1, a / b FROM t;
-- route: dispatched(catches the errors)
SELECT try_add(DATE'2020-01-01', int(s)) FROM t;
