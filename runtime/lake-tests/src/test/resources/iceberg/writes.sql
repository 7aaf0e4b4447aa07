-- Files that Halley encodes are recorded as Iceberg's own are: partitions, counts, bounds and order.
-- matrix: spark.sql.iceberg.distribution-mode=hash,none
CREATE TABLE src USING parquet AS SELECT id, nullif(id % 3, 0) k, timestamp_seconds(id * 600 - 90000) t, repeat('é', int(id % 30)) || id s, if(id = 7, repeat('z', 5000), 'a') long, CASE WHEN id < 100 THEN double('NaN') WHEN id % 5 = 0 THEN NULL ELSE (id - 100) * -0.5d END d, float('NaN') f, (id * 1234567.891)::DECIMAL(24, 3) m, if(id % 2 = 0, named_struct('x', float(id), 'y', array(id / 3)), NULL) n, map(id, binary(string(id))) p FROM range(0, 400, 1, 1);
DROP TABLE IF EXISTS ice.db.plain;
DROP TABLE IF EXISTS ice.db.parts;
CREATE TABLE ice.db.plain USING iceberg TBLPROPERTIES ('write.parquet.row-group-size-bytes' = 3000, 'write.metadata.metrics.column.long' = 'full', 'write.metadata.metrics.column.a b' = 'counts') AS SELECT *, 1 `a b` FROM src LIMIT 0;
CREATE TABLE ice.db.parts USING iceberg PARTITIONED BY (k, days(t), bucket(2, s)) TBLPROPERTIES ('format-version' = 3) AS SELECT * FROM src LIMIT 0;
-- route: native
INSERT INTO ice.db.plain SELECT *, 2 FROM src;
-- route: native
INSERT INTO ice.db.plain SELECT *, 2 FROM src WHERE id < 0;
-- route: spark(metadata tables)
SELECT record_count, to_json(value_counts), to_json(null_value_counts), to_json(nan_value_counts), to_json(lower_bounds), to_json(upper_bounds), sort_order_id FROM ice.db.plain.files;
-- route: accelerated
UPDATE ice.db.plain SET k = 9 WHERE id > 390;
-- route: native
SELECT * FROM ice.db.plain;
-- route: accelerated
INSERT INTO ice.db.parts SELECT * FROM src;
ALTER TABLE ice.db.parts WRITE LOCALLY ORDERED BY id DESC;
SET spark.sql.sources.partitionOverwriteMode=dynamic;
-- route: accelerated
INSERT OVERWRITE ice.db.parts SELECT * FROM src WHERE id BETWEEN 120 AND 160;
-- route: spark(metadata tables)
SELECT partition, record_count, to_json(null_value_counts), to_json(nan_value_counts), to_json(lower_bounds), to_json(upper_bounds), sort_order_id, regexp_extract(file_path, 'data/(.*)/') FROM ice.db.parts.files;
-- route: native
SELECT *, _pos FROM ice.db.parts;
-- route: spark(row lineage)
UPDATE ice.db.parts SET id = -1 WHERE id = 130;
RESET spark.sql.sources.partitionOverwriteMode;
-- route: native
INSERT OVERWRITE ice.db.plain SELECT *, 3 FROM src WHERE id < 9;
ALTER TABLE ice.db.plain SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
-- route: spark(together with delete files)
DELETE FROM ice.db.plain WHERE id = 3;
ALTER TABLE ice.db.plain SET TBLPROPERTIES ('write.parquet.bloom-filter-enabled.column.id' = true);
-- route: spark(bloom filters)
INSERT INTO ice.db.plain SELECT *, 4 FROM src WHERE id < 3;
-- route: native
SELECT * FROM ice.db.plain;
