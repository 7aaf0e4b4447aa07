-- Each decimal failure under ANSI mode carries its own error condition, and the try forms give null.
CREATE TABLE t (big DECIMAL(30, 0), price DECIMAL(8, 3), nothing DECIMAL(8, 3)) USING parquet;
INSERT INTO t VALUES (4E24BD, 731.125, 0);
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT big * big AS r FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT price / nothing AS r FROM t;
-- spark: 4.1-
-- route: native, fails: REMAINDER_BY_ZERO
SELECT price % nothing AS r FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT CAST(price AS DECIMAL(4, 2)) AS r FROM t;
-- route: native
SELECT try_multiply(big, big) AS a, try_divide(price, nothing) AS b, try_mod(price, nothing) AS c, try_cast(price AS DECIMAL(4, 2)) AS d FROM t;
