-- Skipping Parquet data by its statistics must keep NaN, which is larger than every number, and both zeros.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id INT, x DOUBLE) USING parquet;
INSERT INTO t VALUES (1, 1.5D), (2, double('NaN')), (3, 4.0D);
INSERT INTO t VALUES (4, double('NaN')), (5, NULL);
INSERT INTO t VALUES (6, -0.0D), (7, -8.0D);
-- route: native
SELECT id FROM t WHERE x > 100;
-- route: native
SELECT id FROM t WHERE x = double('NaN');
-- route: native
SELECT id FROM t WHERE x < 2;
-- route: native
SELECT id FROM t WHERE x >= 0;
-- route: native
SELECT id FROM t WHERE x <> 1.5;
