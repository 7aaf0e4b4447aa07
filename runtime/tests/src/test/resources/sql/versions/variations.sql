-- Functions whose behaviour differs between versions of Spark.
CREATE TABLE numbers USING parquet AS SELECT * FROM VALUES (1e-20d), (-1e-9d), (1e-4d), (-0.0d), (0.0d), (0.5d), (1d), (1.0000001d), (2d), (-3d), (7.25d), (268435456d), (3e8d), (-1e200d), (double('NaN')), (double('NaN')), (double('inf')), (NULL) AS t(d);
CREATE TABLE texts USING parquet AS SELECT * FROM VALUES ('aB3-𝐀😀.x.y', 2147483647, -2147483648), ('abc', 2, 1), (NULL, 1, 1) AS t(s, most, least);
CREATE TABLE large USING parquet AS SELECT 9223372036854775807L AS l, 1e19d AS d, 0 AS zero, 13 AS month;

-- route: native
SELECT d, asinh(d), acosh(d) FROM numbers;
-- route: native
SELECT collect_set(d), collect_set(float(d)) FROM (SELECT /*+ COALESCE(1) */ d FROM numbers WHERE NOT isnan(d));
-- route: native
SELECT size(collect_set(d)), size(collect_set(float(d))) FROM numbers;
-- route: native
SELECT overlay(s, '_', 2, most), overlay(s, '_', least), overlay(binary(s), X'00', most, 5) FROM texts;
-- route: native
SELECT translate(s, 'ab', concat(chr(0), 'z')), mask(s), mask(s, '𝐐', 'q', NULL, '😀'), split(s, '') FROM texts;
-- route: native
SELECT percentile(d, 0.3) FROM numbers WHERE d IN (1, 2);
SET spark.sql.codegen.wholeStage.union.enabled=true;
-- spark: 4.2-
-- route: spark(samples from a union)
SELECT * FROM (SELECT id FROM range(0, 40, 1, 2) UNION ALL SELECT id + 100 FROM range(0, 40, 1, 2) WHERE id % 7 > 0) TABLESAMPLE (50 PERCENT) REPEATABLE (1);
-- The join drops the row whose division would fail.
-- spark: 4.2-
-- route: spark(a union's column that can fail)
SELECT /*+ BROADCAST(t) */ u.q FROM (SELECT id, 60 / (id - 3) q FROM range(0, 4, 1, 2) UNION ALL SELECT id, id FROM range(0, 4, 1, 2)) u JOIN texts t ON u.id = t.most;
-- route: native
SELECT sum(q) FROM (SELECT 60 / (id + 1) q FROM range(0, 4, 1, 1) UNION ALL SELECT id FROM range(0, 4, 1, 1));
-- spark: 4.2-
-- route: spark(FILTER or DISTINCT)
SELECT s, sum(least) FILTER (WHERE most = 2) OVER () FROM texts;

-- spark: -4.2
-- route: native, fails: NegativeArraySizeException
SELECT substring_index(s, '.', least) FROM texts;
-- spark: 4.3-
-- route: native
SELECT substring_index(s, '.', least) FROM texts;

-- spark: -4.2
-- route: native
SELECT ceil(d), floor(-d) FROM large;
-- spark: 4.3-
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT ceil(d) FROM large;
-- spark: 4.3-
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT floor(-d) FROM large;
-- spark: 4.3-
-- route: native, fails: DATETIME_OVERFLOW
SELECT timestamp_millis(l) FROM large;
-- spark: 4.0
-- route: native, fails: DIVIDE_BY_ZERO
SELECT l % zero FROM large;
-- spark: 4.0
-- route: native, fails: DATETIME_FIELD_OUT_OF_BOUNDS
SELECT make_date(2020, month, 1) FROM large;
-- spark: 4.3-
-- route: native, fails: DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION
SELECT make_date(2020, month, 1) FROM large;

-- spark: 4.2-
-- route: spark(RESPECT NULLS)
SELECT size(collect_list(d) RESPECT NULLS), size(collect_set(d) RESPECT NULLS) FROM numbers;
-- spark: 4.2-
-- route: dispatched(reverse)
SELECT reverse(binary(s)) FROM texts;

SET spark.sql.join.splitStreamedSideJoinCondition=true;
-- spark: 4.3-
-- route: spark(another order)
SELECT a.s FROM texts a LEFT JOIN texts b ON a.s = b.s AND a.most + b.most > 0 AND a.least > 0;
SET spark.sql.optimizer.singleTaskExecution.enabled=true;
-- spark: 4.3-
-- route: spark(one task)
SELECT zero, count(*) FROM large GROUP BY zero;
