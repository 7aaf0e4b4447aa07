-- Rounding a double works on its decimal digits, so ties go up and no binary noise is left behind.
CREATE TABLE t (id INT, d DOUBLE, f FLOAT) USING parquet;
INSERT INTO t VALUES (1, 1.255D, 1.255F), (2, -10.075D, -10.075F), (3, 0.7142857142857143D, 0.71428573F), (4, 2.5D, 2.5F), (5, 1.0E300D, 3.0E38F), (6, double('NaN'), float('-Infinity')), (7, -0.004D, -0.004F);
-- route: accelerated
SELECT id, round(d, 2) AS r2, round(d, 9) AS r9, round(d) AS r0, round(d, -1) AS tens FROM t;
-- route: accelerated
SELECT id, round(f, 2) AS r2, round(f) AS r0 FROM t;
-- route: accelerated
SELECT id, bround(d, 2) AS b2, bround(d) AS b0 FROM t;
