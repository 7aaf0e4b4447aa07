-- Rows in a row group that Spark's Parquet filters rule out are never tested, so a cast that would fail on them raises no error.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (kind STRING, tag STRUCT<kind: STRING>, raw STRING) USING parquet;
INSERT INTO t VALUES ('number', struct('number'), '3'), ('number', struct('number'), '8');
INSERT INTO t VALUES ('word', struct('word'), 'many');
-- route: native
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND kind = 'number';
-- route: native
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND tag.kind = 'number';
-- route: native
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND kind <> 'word';
INSERT INTO t SELECT if(id % 2 = 0, 'colour', 'word'), struct('word'), 'red' FROM range(200);
-- route: native
SELECT raw FROM t WHERE CAST(raw AS INT) > 5 AND kind = 'number';
