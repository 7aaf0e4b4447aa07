-- An average of wide decimals overflows, or gives null under try_avg, exactly where Spark's does.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (k INT, d DECIMAL(38,0), e DECIMAL(30,0), i INTERVAL MONTH) USING parquet;
INSERT INTO t VALUES (1, 9999999999999999999999999999999999, 999999999999999999999999999999, INTERVAL '2147483647' MONTH), (1, 9999999999999999999999999999999999, 1, INTERVAL '1' MONTH), (2, 99999999999999999999999999999999999, 7, INTERVAL '3' MONTH), (3, NULL, NULL, NULL);
-- route: native
SELECT k, try_avg(d), try_avg(e), try_avg(i), try_sum(d) FROM t GROUP BY k;
-- route: native
SELECT avg(d) FROM t WHERE k = 1;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT avg(d) FROM t WHERE k = 2;
-- route: native
SELECT k, try_avg(d) OVER (ORDER BY k) FROM t;
