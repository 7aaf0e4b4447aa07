-- A lambda that looks like a shortcut, but tests a column and not its own variable, is run as written.
CREATE TABLE t (a ARRAY<INT>, c INT) USING parquet;
INSERT INTO t VALUES (array(1, NULL, 3), 5), (array(1, NULL), NULL), (NULL, 1), (array(), NULL);
-- route: native
SELECT a, c, filter(a, x -> c IS NOT NULL), filter(a, x -> x IS NOT NULL), exists(a, x -> c IS NULL), forall(a, x -> c > 0) FROM t;
-- route: native
SELECT a, transform(a, x -> filter(a, y -> x IS NOT NULL)), transform(a, x -> c) FROM t;
