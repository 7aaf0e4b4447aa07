-- Delta's constraints, generated values and change data hold when Halley encodes the files.
CREATE TABLE src USING parquet AS SELECT id, nullif(id % 3, 0) k, array(string(id)) a FROM range(0, 40, 1, 2);
-- route: native
CREATE TABLE t USING delta PARTITIONED BY (k) TBLPROPERTIES (delta.enableChangeDataFeed = true, delta.autoOptimize.optimizeWrite = true) AS SELECT * FROM src;
ALTER TABLE t ADD CONSTRAINT small CHECK (id < 100);
-- route: native, fails: DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
INSERT INTO t SELECT id * 3, k, a FROM src;
-- route: native
MERGE INTO t USING (SELECT id * 2 id, k, a FROM src) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
-- route: native
SELECT * FROM t;
-- route: spark(brings its own reader)
SELECT id, k, a, _change_type FROM table_changes('t', 2);
-- route: native
CREATE TABLE uniform USING delta TBLPROPERTIES (delta.columnMapping.mode = 'name', delta.enableIcebergCompatV2 = true) AS SELECT *, map(id, timestamp_seconds(id)) m FROM src;
-- route: native
SELECT * FROM uniform;
SET parquet.bloom.filter.enabled=true;
-- route: spark(bloom filters)
INSERT OVERWRITE t SELECT * FROM src WHERE id < 5;
-- route: native
SELECT * FROM t;
