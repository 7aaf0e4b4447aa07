-- A dynamic overwrite replaces only the partitions that it has rows for, writes each once whatever the input's order, and files null and '' together.
CREATE TABLE src (k STRING, v STRING, day STRING) USING parquet;
INSERT INTO src VALUES ('a', 'p', 'mon'), ('b', 'q', 'tue'), ('c', 'r', 'mon'), ('d', 's', NULL), ('e', 't', ''), ('f', 'u', 'a/b:c=%'), ('a', 'z', 'mon'), ('g', 'w', 'tue');
CREATE TABLE t (k STRING, v STRING, day STRING) USING parquet PARTITIONED BY (day);
INSERT INTO t VALUES ('old', 'kept', 'sun'), ('old', 'gone', 'mon'), ('old', 'gone', NULL);
SET spark.sql.sources.partitionOverwriteMode=dynamic;
-- route: accelerated
INSERT OVERWRITE t SELECT k, max(v), day FROM src GROUP BY day, k;
-- route: native
SELECT *, regexp_extract(_metadata.file_path, '(day=[^/]*)', 1) AS folder FROM t;
-- route: accelerated
INSERT OVERWRITE t SELECT * FROM src WHERE k = 'none';
SET spark.sql.files.maxRecordsPerFile=2;
-- route: accelerated
INSERT OVERWRITE t SELECT /*+ REPARTITION(1) */ k, v, if(k < 'e', 'mon', 'wed') FROM src;
-- route: native
SELECT day, count(*) AS n, count(DISTINCT _metadata.file_path) AS files FROM t GROUP BY day;
SET spark.sql.sources.partitionOverwriteMode=static;
-- route: accelerated
INSERT OVERWRITE t SELECT * FROM src WHERE day = 'tue';
-- route: native
SELECT * FROM t;
