-- Deleted rows stay deleted when row groups and pages are skipped, and when a file is cut into splits.
SET parquet.block.size=8000;
SET parquet.page.row.count.limit=100;
CREATE TABLE t USING delta TBLPROPERTIES (delta.enableDeletionVectors=true, delta.enableRowTracking=true, delta.columnMapping.mode='name')
PARTITIONED BY (p) AS SELECT id, 's' || id % 50 s, array(id, NULL) a, nullif(id div 3000, 1) p FROM range(0, 9000, 1, 1);
DELETE FROM t WHERE id % 7 = 0 OR id BETWEEN 4000 AND 5500;
-- route: native
SELECT * FROM t;
-- route: native
SELECT id, s FROM t WHERE id BETWEEN 2450 AND 2600 OR id > 8900;
-- route: native
SELECT p, count(*) FROM t GROUP BY p;
-- route: native
SELECT id, _metadata.row_index, _metadata.file_name, _metadata.row_id, _metadata.row_commit_version FROM t WHERE id > 8500;
-- route: native
SELECT count(s), sum(id) FROM t VERSION AS OF 0;
SET spark.sql.files.maxPartitionBytes=9000;
-- route: native
SELECT id FROM t WHERE id > 1000 AND s < 's2';
RESET spark.sql.files.maxPartitionBytes;
CREATE TABLE wanted USING parquet AS SELECT id p, id * 2 v FROM range(4);
-- route: native
SELECT sum(id) FROM t JOIN wanted USING (p) WHERE v = 4;
-- Only deleted rows would fail.
-- route: native
SELECT sum(7 div (id % 7)) FROM t;
-- route: native
SELECT id FROM t WHERE 7 div (id % 7) = 3;
-- Delta itself puts a projection between the scan and the filter. The query names no _metadata.
-- route: spark(computes columns between this scan and its filter)
SELECT id FROM t WHERE 7 div (id + 1) >= 0 AND id > 5;
SET spark.databricks.delta.deletionVectors.useMetadataRowIndex=false;
-- route: spark(Delta counts the rows itself)
SELECT sum(id) FROM t;
