-- Old files are read by their physical names or ids, and their values are widened.
-- matrix: spark.databricks.delta.properties.defaults.columnMapping.mode=name,id
CREATE TABLE t USING delta TBLPROPERTIES (delta.enableTypeWidening=true, delta.enableChangeDataFeed=true)
AS SELECT CAST(id AS INT) a, 'b' || id b, named_struct('x', id, 'y', map('k', CAST(id / 3 AS FLOAT))) `c d` FROM range(0, 20, 1, 1);
ALTER TABLE t DROP COLUMN b;
ALTER TABLE t RENAME COLUMN a TO b;
ALTER TABLE t ALTER COLUMN b TYPE BIGINT;
ALTER TABLE t ADD COLUMNS (a STRING, `c d`.z DATE);
INSERT INTO t VALUES (5000000000, (1, NULL, DATE'1500-02-28'), 'new');
-- route: native
SELECT * FROM t;
-- route: native
SELECT `c d`.z, `c d`.y, a FROM t WHERE b > 17 OR a IS NOT NULL;
-- route: native
SELECT * FROM t VERSION AS OF 0 WHERE a < 3;
-- route: spark(brings its own reader)
SELECT b, _change_type FROM table_changes('t', 5);
