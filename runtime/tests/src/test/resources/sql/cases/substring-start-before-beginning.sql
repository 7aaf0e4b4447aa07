-- A negative start before the beginning of the string still uses up part of the requested length.
CREATE TABLE t (s STRING, pos INT, len INT) USING parquet;
INSERT INTO t VALUES ('garden', -8, 4), ('garden', -8, 2), ('garden', 0, 2), ('garden', 3, -1), ('añejo😀', -2, 2147483647), ('garden', -2147483648, 2147483647), ('', -1, 1), (NULL, 1, 1), ('garden', NULL, 1);
-- route: accelerated
SELECT s, pos, len, substring(s, pos, len) AS part FROM t;
-- route: accelerated
SELECT DISTINCT s, substring(s, -8, 4) AS a, substring(s, -40, 4) AS b, substring(s, -40) AS c, right(s, 9) AS d, left(s, -1) AS e FROM t;
-- route: accelerated
SELECT s, pos, len, substring(CAST(s AS BINARY), pos, len) AS part FROM t;
