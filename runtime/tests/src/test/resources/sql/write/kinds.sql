-- Every way of spreading rows over files gives Spark's files, with the rows in Spark's order.
-- matrix: spark.sql.maxConcurrentOutputFileWriters=0,2
-- matrix: spark.sql.adaptive.enabled=true,false
CREATE TABLE src USING parquet AS SELECT id, nullif(id % 4, 3) k, repeat('é', int(id % 3)) s, if(id % 9 = 0, double('NaN'), id / 7) d FROM range(0, 300, 1, 2);
CREATE TABLE plain (id BIGINT, d DOUBLE, a ARRAY<BIGINT>) USING parquet;
CREATE TABLE parts (id BIGINT, k BIGINT, s STRING) USING parquet PARTITIONED BY (k, s);
CREATE TABLE buckets (id BIGINT, s STRING, k BIGINT) USING parquet PARTITIONED BY (k) CLUSTERED BY (s) SORTED BY (id) INTO 2 BUCKETS;
SET spark.sql.files.maxRecordsPerFile=20;
-- route: native
INSERT INTO plain SELECT id, d, array(id, k) FROM src;
-- route: native
INSERT INTO plain SELECT id, d, NULL FROM src WHERE id < 0;
-- route: accelerated
INSERT INTO parts SELECT id, k, s FROM src;
-- route: native
INSERT OVERWRITE parts PARTITION (k = 1, s = 'é') SELECT -id FROM src WHERE id < 30;
-- route: native
INSERT INTO buckets SELECT -id, s, k FROM src;
-- route: native
SELECT *, _metadata.row_index, right(_metadata.file_name, 19) FROM plain;
-- route: native
SELECT id FROM plain WHERE d > 1000;
-- route: native
SELECT *, _metadata.row_index, right(_metadata.file_name, 19) FROM parts;
-- route: native
SELECT *, _metadata.row_index, right(_metadata.file_name, 25) FROM buckets;
-- route: native, fails: DIVIDE_BY_ZERO
INSERT INTO plain SELECT id, 1 / (id - 140), NULL FROM src;
-- route: native
SELECT count(*) FROM plain;
