-- What the engine cannot write as Spark would is left to Spark, with the reason.
CREATE TABLE src USING parquet AS SELECT id, date_add(DATE'1500-01-01', int(id)) d FROM range(5);
CREATE TABLE t USING parquet AS SELECT * FROM src;
CREATE TABLE blooms USING parquet OPTIONS ('parquet.bloom.filter.enabled#id' true) AS SELECT * FROM src;
CREATE TABLE variants (v VARIANT) USING parquet;
CREATE TABLE texts USING csv AS SELECT id FROM src;
-- route: spark(bloom filters)
INSERT INTO blooms SELECT * FROM src;
-- route: spark(variant)
INSERT INTO variants SELECT id::VARIANT FROM src;
-- route: spark(writes only Parquet)
INSERT INTO texts SELECT id FROM src;
SET spark.sql.parquet.datetimeRebaseModeInWrite=EXCEPTION;
-- route: native, fails: TASK_WRITE_FAILED
INSERT INTO t SELECT * FROM src;
RESET spark.sql.parquet.datetimeRebaseModeInWrite;
SET spark.sql.parquet.compression.codec=lz4;
-- route: spark(compresses Parquet only with)
INSERT INTO t SELECT * FROM src;
RESET spark.sql.parquet.compression.codec;
SET spark.sql.optimizer.plannedWrite.enabled=false;
-- route: spark(plannedWrite)
INSERT INTO t SELECT * FROM src;
-- route: native
SELECT * FROM t;
