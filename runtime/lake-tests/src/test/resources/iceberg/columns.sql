-- Columns are found by their ids, whatever became of their names and types.
CREATE TABLE ice.db.t USING iceberg AS
SELECT CAST(id AS INT) a, 'b' || id b, named_struct('x', id, 'y', map('k', CAST(id / 3 AS FLOAT))) `c d`,
  array(named_struct('u', id, 'v', 'v' || id)) l, CAST(id / 4 AS DECIMAL(5,2)) n, CAST(id / 7 AS FLOAT) f FROM range(0, 20, 1, 1);
ALTER TABLE ice.db.t DROP COLUMNS b, l.element.u;
ALTER TABLE ice.db.t RENAME COLUMN a TO b;
ALTER TABLE ice.db.t ALTER COLUMN b TYPE BIGINT;
ALTER TABLE ice.db.t ALTER COLUMN n TYPE DECIMAL(25,2);
ALTER TABLE ice.db.t ALTER COLUMN f TYPE DOUBLE;
ALTER TABLE ice.db.t ADD COLUMNS (a STRING, `c d`.z DATE, l.element.u INT);
INSERT INTO ice.db.t VALUES (5000000000, (1, NULL, DATE'1500-02-28'), array(('w', 1)), 1.5, double('NaN'), 'new'), (NULL, NULL, NULL, NULL, -0.0D, NULL);
-- route: native
SELECT * FROM ice.db.t;
-- route: native
SELECT `c d`.z, l.u, a FROM ice.db.t WHERE b > 17 OR a IS NOT NULL;
-- route: native
SELECT `c d`.z, `c d` IS NULL FROM ice.db.t;
-- route: native
SELECT b FROM ice.db.t WHERE n >= 4.25 OR n = 1.5;
-- route: native
SELECT b, f FROM ice.db.t WHERE f > 2;
-- route: native
SELECT b, f FROM ice.db.t WHERE f = 0;
-- route: native
SELECT b, f FROM ice.db.t WHERE f >= 0;
-- route: native
SELECT b FROM ice.db.t WHERE a IS NULL AND `c d`.x < 3;

CREATE TABLE ice.db.types USING iceberg PARTITIONED BY (d, ts, n, bin, ok) AS
SELECT d, ts, n, bin, ok, d d2, ts ts2, CAST(ts AS TIMESTAMP_NTZ) ntz, n n2, bin bin2, ok ok2 FROM VALUES
  (DATE'1000-03-01', TIMESTAMP'1200-01-01 00:00:00.000001', 12345678901234567890.123, X'00ff', true), (NULL, NULL, NULL, NULL, NULL) AS v(d, ts, n, bin, ok);
-- route: native
SELECT *, _partition FROM ice.db.types;
-- route: native
SELECT d FROM ice.db.types WHERE d2 < DATE'1000-03-02' AND ts2 = TIMESTAMP'1200-01-01 00:00:00.000001' AND bin2 = X'00ff';
-- route: spark(each row's file)
SELECT d2, input_file_name(), input_file_block_start(), input_file_block_length() FROM ice.db.types;

-- Imported files have no ids, and lack their partition's column.
CREATE TABLE plain USING parquet PARTITIONED BY (p) AS SELECT id, 's' || id s, id % 2 p FROM range(10);
CREATE TABLE ice.db.imported (id BIGINT, s STRING, p BIGINT) USING iceberg PARTITIONED BY (p);
CALL ice.system.add_files('db.imported', 'spark_catalog.' || current_database() || '.plain');
ALTER TABLE ice.db.imported RENAME COLUMN s TO t;
-- route: native
SELECT *, _pos FROM ice.db.imported WHERE id > 2;
-- route: native
SELECT t FROM ice.db.imported;

CREATE TABLE ice.db.orc USING iceberg TBLPROPERTIES (write.format.default='orc') AS SELECT id FROM range(5);
-- route: spark(ORC or Avro)
SELECT id + 1 FROM ice.db.orc;
