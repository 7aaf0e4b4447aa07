-- OFFSET skips rows once for the whole result, with or without a limit or sort, and inside a subquery.
CREATE TABLE t (n INT) USING parquet;
INSERT INTO t VALUES (8), (3), (NULL), (5), (13), (1), (21), (2);
-- route: native
SELECT n FROM t ORDER BY n DESC LIMIT 3 OFFSET 2;
-- route: native
SELECT n FROM t ORDER BY n NULLS LAST OFFSET 6;
-- route: native
SELECT n FROM t ORDER BY n LIMIT 4 OFFSET 30;
-- route: native
SELECT count(*) AS kept FROM (SELECT n FROM t LIMIT 5 OFFSET 6);
-- route: native
SELECT n FROM (SELECT n FROM t ORDER BY n LIMIT 5 OFFSET 1) ORDER BY n DESC LIMIT 2 OFFSET 2;
