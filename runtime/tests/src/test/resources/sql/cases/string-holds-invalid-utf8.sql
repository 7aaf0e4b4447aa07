-- A string may hold bytes that are not valid UTF-8, and they survive scans, casts and grouping unchanged.
CREATE TABLE raw (id INT, b BINARY) USING parquet;
INSERT INTO raw VALUES (1, X'61E962'), (2, X'61E862'), (3, X'F09F'), (4, X'6F6B'), (5, NULL);
CREATE TABLE txt (id INT, s STRING) USING parquet;
INSERT INTO txt VALUES (1, CAST(X'61E962' AS STRING)), (2, CAST(X'F09F' AS STRING)), (3, 'ok');
-- route: accelerated
SELECT id, hex(CAST(b AS STRING)) AS bytes, octet_length(CAST(b AS STRING)) AS n FROM raw;
-- route: accelerated
SELECT count(DISTINCT CAST(b AS STRING)) AS n FROM raw;
-- route: accelerated
SELECT id, hex(s) AS bytes, is_valid_utf8(s) AS valid FROM txt;
