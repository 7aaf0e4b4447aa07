-- The functions whose answers depend on the order of rows, or on every bit of their arithmetic.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t USING parquet AS
SELECT id, CAST(id % 4 AS INT) AS g, IF(id % 5 = 0, NULL, sin(id) * 100) AS x, sqrt(id) AS y, id * id % 97 - 40 AS n,
  IF(id % 3 = 0, NULL, concat('value number ', id % 23)) AS s, CAST(id % 50 / 8 AS DECIMAL(9, 3)) AS d,
  map(id, 'm') AS m, make_dt_interval(CAST(id % 9 AS INT)) AS span
FROM range(0, 3000, 1, 1);
CREATE TABLE edge USING parquet AS SELECT *, array(x) AS xs FROM VALUES
  (1, 0.0D), (1, -0.0D), (2, -0.0D), (2, 0.0D), (3, double('NaN')), (3, double('Infinity')), (3, double('NaN')),
  (4, 1D), (4, NULL), (5, NULL) AS t(g, x);
-- route: native
SELECT g, stddev(x), stddev_pop(x), variance(x), var_pop(x), skewness(x), kurtosis(x), covar_pop(x, y), covar_samp(x, y),
  corr(x, y), regr_r2(x, y), regr_sxy(x, y), regr_sxx(x, y), regr_count(x, y), regr_avgx(x, y)
FROM t GROUP BY g;
-- route: native
SELECT g, first(x), first(x, true), last(x), last(x, true), any_value(d) FROM t GROUP BY g;
-- route: native
SELECT first(s), first(s, true), last(s), last(m), max_by(id, g), min_by(s, g) FROM t;
-- Spark stops evaluating the argument once it has a first value, or a row that beats this one.
-- route: native
SELECT first(1 DIV (id - 7)), min_by(1 DIV (id - 7), id) FROM t;
-- route: native
SELECT g, collect_list(s), collect_set(s), collect_set(n), collect_set(x), collect_set(d), collect_set(n > 0) FROM t GROUP BY g;
-- route: native
SELECT g, percentile(x, 0.3), percentile(d, array(0, 0.55, 1), id % 3), median(n), percentile(span, 0.4),
  percentile_disc(0.3) WITHIN GROUP (ORDER BY n DESC), percentile_cont(0.3) WITHIN GROUP (ORDER BY y DESC)
FROM t GROUP BY g;
-- route: native, fails: NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION
SELECT percentile(x, 0.5, n) FROM t;
-- route: native
SELECT g, percentile_approx(x, array(0.9, 0.01, 0.5), 20), percentile_approx(d, 0.3), percentile_approx(n, 0.7, 7),
  approx_count_distinct(x), approx_count_distinct(s), approx_count_distinct(id, 0.2), approx_count_distinct(d, 0.1)
FROM t GROUP BY g;
-- More values than a summary holds back before it compresses them.
-- route: native
SELECT percentile_approx(id * id % 100003, array(0.1, 0.5, 0.99), 100), approx_count_distinct(id) FROM range(0, 160000, 1, 3);
-- route: native
SELECT g, count(DISTINCT n), percentile(y, 0.25), collect_set(s), approx_count_distinct(x) FROM t GROUP BY g;
-- The zeros are equal, so the first stays; NaN is above every number.
-- route: native
SELECT g, min(x), max(x), max(xs), stddev(x), skewness(x), collect_set(x), percentile(x, array(0.5)),
  percentile_approx(x, 0.5), approx_count_distinct(x)
FROM edge GROUP BY g;
-- route: native
SELECT x, count(*) FROM edge GROUP BY x;
-- Within a group, g does not vary.
-- route: native
SELECT g, regr_r2(g, id), regr_r2(id, g), regr_r2(g, g), regr_sxx(g, id), regr_sxx(id, g),
  regr_syy(g, id), regr_syy(id, g), regr_avgx(g, id), regr_avgy(g, id)
FROM t GROUP BY g;
-- spark: -4.2
-- route: native, fails: DIVIDE_BY_ZERO
SELECT corr(x, x) FROM edge WHERE g < 3;
-- spark: 4.3-
-- route: native
SELECT corr(x, x) FROM edge WHERE g < 3;
SET spark.sql.ansi.enabled=false;
SET spark.sql.legacy.statisticalAggregate=true;
-- route: native
SELECT g, corr(x, x), var_samp(x), kurtosis(x), regr_r2(x, x) FROM edge GROUP BY g;
-- route: spark(collat)
SELECT count(*) FROM t GROUP BY collate(s, 'UTF8_LCASE');
SET spark.halley.shuffle.enabled=false;
-- route: spark(both stages must keep partial results in one format)
SELECT g, median(n) FROM t GROUP BY g;
