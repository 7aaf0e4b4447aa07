-- What sum and avg do at the edge of their types.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (1, 9223372036854775807L, 90000000000000000000000000000000000000BD, INTERVAL '178956970-7' YEAR TO MONTH, INTERVAL '106751991' DAY),
  (1, 1L, 90000000000000000000000000000000000000BD, INTERVAL '0-1' YEAR TO MONTH, INTERVAL '1' DAY),
  (1, -5L, -90000000000000000000000000000000000000BD, INTERVAL '-1-0' YEAR TO MONTH, INTERVAL '-3' DAY),
  (2, 7L, -7BD, INTERVAL '-0-1' YEAR TO MONTH, INTERVAL '1' DAY),
  (2, NULL, 2BD, INTERVAL '-0-2' YEAR TO MONTH, INTERVAL '2' DAY),
  (3, NULL, NULL, NULL, NULL) AS t(g, n, d, months, days);
-- route: native
SELECT g, try_sum(n), try_sum(d), try_sum(months), try_sum(days), try_avg(n), try_avg(d), try_avg(months), try_avg(days)
FROM t GROUP BY g;
-- route: native
SELECT g, sum(n), sum(d), sum(months), sum(days), avg(d), avg(months), avg(days) FROM t WHERE g > 1 GROUP BY g;
-- Without keys, Spark lets a decimal sum leave its range and come back.
-- route: native
SELECT sum(d) FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT g, sum(d) FROM t GROUP BY g;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT sum(n) FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT avg(d) FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT sum(d) OVER (PARTITION BY g) FROM t WHERE d > 0;
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT g, sum(n), sum(d), avg(d) FROM t GROUP BY g;
-- route: native, fails: INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION
SELECT sum(months) FROM t;
