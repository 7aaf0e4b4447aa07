-- A function of a column equals the same function of a constant, which Spark evaluates while planning.
CREATE TABLE t (x DOUBLE) USING parquet;
INSERT INTO t VALUES (1.0), (2.5), (-2147483648.0);
-- route: accelerated
SELECT count(*) FROM t WHERE exp(x) = exp(1d);
-- route: accelerated
SELECT count(*) FROM t WHERE cbrt(x) = cbrt(2.5d) AND sinh(x) = sinh(2.5d);
-- route: accelerated
SELECT round(asinh(x), 2) FROM t;
