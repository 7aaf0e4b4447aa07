-- NaN is greater than every number, though statistics leave it out, and the two zeros are equal.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id INT, x DOUBLE, s STRING COLLATE UTF8_LCASE, b STRING) USING parquet;
INSERT INTO t VALUES (1, 1.5, 'A', 'é'), (2, double('NaN'), 'B', 'a');
INSERT INTO t VALUES (3, double('NaN'), NULL, NULL), (4, NULL, NULL, NULL);
INSERT INTO t VALUES (5, -0.0D, 'c', 'z');
-- route: native
SELECT id FROM t WHERE x > 100;
-- route: native
SELECT id FROM t WHERE x = double('NaN');
-- route: native
SELECT id FROM t WHERE x < double('NaN');
-- route: native
SELECT id FROM t WHERE x = 0;
-- route: accelerated
SELECT id FROM t WHERE s = 'a';
-- route: native
SELECT id FROM t WHERE b > 'z' OR b IS NULL;
-- A condition that can fail sees the rows that Spark shows it, whatever follows it.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id FROM t WHERE 1 / (id - 2) > 0 AND b <> 'a';
-- route: native
SELECT id FROM t WHERE b <> 'a' AND 1 / (id - 2) > 0;
