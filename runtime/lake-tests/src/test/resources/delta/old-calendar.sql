-- Spark's reader takes over a file with dates of the old calendar, and drops its deleted rows too.
SET spark.sql.parquet.datetimeRebaseModeInWrite=LEGACY;
SET parquet.block.size=2000;
CREATE TABLE t USING delta TBLPROPERTIES (delta.enableDeletionVectors=true, delta.columnMapping.mode='id')
AS SELECT id, date_add(if(id < 1500, DATE'2000-01-01', DATE'1000-01-01'), int(id)) d FROM range(0, 3000, 1, 1);
DELETE FROM t WHERE id % 7 = 0;
-- route: native
SELECT id, d, _metadata.row_index FROM t;
-- route: native
SELECT d FROM t WHERE id BETWEEN 1400 AND 1600 OR id > 2900;
