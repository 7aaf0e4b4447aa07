-- A write pads CHAR by characters, trims only spaces past the length, refuses longer text, and buckets each row by its padded value.
CREATE TABLE src (id INT, text STRING) USING parquet;
INSERT INTO src VALUES (1, 'a'), (2, '日本'), (3, 'abc    '), (4, ''), (5, NULL), (6, '😀 '), (7, 'abcd');
CREATE TABLE t (id INT, c CHAR(3), v VARCHAR(3), nested ARRAY<CHAR(3)>) USING parquet CLUSTERED BY (c) SORTED BY (id) INTO 3 BUCKETS;
-- route: accelerated
INSERT INTO t SELECT /*+ REPARTITION(1) */ id, text, text, array(text) FROM src WHERE id < 7;
CREATE TABLE stored (id INT, c STRING, v STRING, nested ARRAY<STRING>) USING parquet LOCATION 't';
-- route: native
SELECT *, regexp_extract(_metadata.file_name, '_(\\d{5})', 1) AS bucket, _metadata.row_index FROM stored;
-- route: native
SELECT id FROM t WHERE c = 'a' OR c IN ('日本', '');
-- route: native
SELECT /*+ MERGE(src) */ t.id, src.id FROM t JOIN src ON c = rpad(text, 3);
CREATE TABLE outcome (what STRING) USING parquet;
SET spark.sql.scripting.enabled=true;
BEGIN DECLARE EXIT HANDLER FOR EXCEED_LIMIT_LENGTH INSERT INTO outcome VALUES ('too long'); INSERT INTO t SELECT id, text, 'x', NULL FROM src; END;
-- route: native
SELECT what, (SELECT count(*) FROM t) AS n FROM outcome;
