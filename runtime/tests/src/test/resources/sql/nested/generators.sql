SET spark.halley.batchSize=2;
CREATE TABLE t (id INT, a ARRAY<INT>, m MAP<STRING, INT>, r ARRAY<STRUCT<p: STRING, q: INT>>) USING parquet;
INSERT INTO t VALUES (1, array(3, NULL, 5, 6, 7), map('k', 1, 'j', NULL), array(struct('p', 1), NULL)), (2, array(), map(), array()), (3, NULL, NULL, NULL), (4, array(1), map('z', 2), array(struct(NULL, 2)));

-- route: native
SELECT id, explode(a) FROM t;
-- route: native
SELECT id, a, posexplode_outer(a) FROM t;
-- route: native
SELECT posexplode(m) FROM t;
-- route: native
SELECT id, explode_outer(m) FROM t;
-- route: native
SELECT id, inline(r) FROM t;
-- route: native
SELECT id, inline_outer(r) FROM t WHERE id IN (2, 3);
-- route: native
SELECT count(*) FROM t LATERAL VIEW explode(a) x LATERAL VIEW explode(array(1, 2)) y;
