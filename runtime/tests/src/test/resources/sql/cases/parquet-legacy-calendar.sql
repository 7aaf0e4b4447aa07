-- Dates and timestamps written with the legacy hybrid calendar read back as the values that were written.
SET spark.sql.parquet.datetimeRebaseModeInWrite=LEGACY;
SET spark.sql.parquet.int96RebaseModeInWrite=LEGACY;
CREATE TABLE t (id INT, d DATE, ts TIMESTAMP) USING parquet;
INSERT INTO t VALUES (1, DATE '0001-01-01', TIMESTAMP '0001-01-01 00:00:00'), (2, DATE '1215-06-15', TIMESTAMP '1215-06-15 09:30:00'), (3, DATE '1582-10-15', TIMESTAMP '1582-10-15 00:00:00'), (4, DATE '2004-02-29', TIMESTAMP '2004-02-29 23:59:59');
-- route: native
SELECT id, d FROM t;
-- route: native
SELECT id, ts FROM t;
-- route: native
SELECT id FROM t WHERE d = DATE '1215-06-15';
