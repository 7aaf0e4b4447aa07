-- Deleted rows stay deleted when row groups and pages are skipped, and when a file is cut into splits.
-- matrix: version=2,3
CREATE TABLE ice.db.deletes${version} USING iceberg PARTITIONED BY (p)
TBLPROPERTIES ('format-version'=${version}, write.delete.mode='merge-on-read', 'write.parquet.row-group-size-bytes'=8000, 'write.parquet.page-row-limit'=100, 'read.split.target-size'=9000)
AS SELECT id, 's' || id % 50 s, array(id, NULL) a, nullif(id div 3000, 1) p FROM range(0, 9000, 1, 1);
CREATE TEMP VIEW t AS SELECT *, _pos pos, _file file FROM ice.db.deletes${version};
ALTER TABLE ice.db.deletes${version} CREATE TAG whole;
DELETE FROM ice.db.deletes${version} WHERE id % 7 = 0 OR id BETWEEN 4000 AND 5500;
DELETE FROM ice.db.deletes${version} WHERE s = 's3';
-- route: native
SELECT * FROM t;
-- route: native
SELECT id, s, pos FROM t WHERE id BETWEEN 2450 AND 2600 OR id > 8900;
-- route: native
SELECT p, count(*) FROM t GROUP BY p;
-- route: native
SELECT id FROM t WHERE s LIKE 's4%' AND id IN (4, 40, 41, 42, 8945) AND p IS NOT NULL;
-- route: native
SELECT count(s), sum(id % 9) FROM ice.db.deletes${version} VERSION AS OF 'whole';
-- route: native
SELECT sum(7 div (id % 7)) FROM t;
CREATE TABLE wanted USING parquet AS SELECT id p, id * 2 v FROM range(4);
-- route: native
SELECT sum(id) FROM t JOIN wanted USING (p) WHERE v = 4;
-- route: native
SELECT sum(id) FROM t JOIN wanted USING (p) WHERE v = 6;
-- route: spark(_deleted)
SELECT id, _deleted FROM ice.db.deletes${version} WHERE id < 20;
-- route: spark(metadata tables)
SELECT content, record_count FROM ice.db.deletes${version}.files;
