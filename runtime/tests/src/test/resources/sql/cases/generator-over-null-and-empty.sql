-- Generators give no row for a null or empty input, their outer forms give one row of nulls, and positions survive long inputs.
CREATE TABLE t (id INT, text STRING, pairs ARRAY<STRUCT<k: INT, v: STRING>>, m MAP<STRING, ARRAY<INT>>) USING parquet;
INSERT INTO t VALUES (1, 'a b', array(struct(1, 'x'), NULL), map('p', array(1, NULL), 'q', NULL)), (2, NULL, NULL, NULL), (3, '', array(), map());
-- route: native
SELECT id, posexplode(split(text, ' ')) FROM t;
-- route: native
SELECT id, posexplode_outer(split(nullif(text, ''), ' ')) FROM t;
-- route: native
SELECT id, inline_outer(pairs) FROM t;
-- route: native
SELECT id, pos, key, item FROM t LATERAL VIEW OUTER posexplode(m) AS pos, key, items LATERAL VIEW OUTER explode(items) AS item;
-- route: native
SELECT id, k, v FROM t LEFT JOIN LATERAL inline(pairs) ON k > 0;
-- route: native
SELECT id, stack(2, text, pairs[0].k, NULL) FROM t WHERE id < 3;
-- route: native
SELECT id, count(*) AS n, sum(pos * item) AS s FROM t LATERAL VIEW OUTER posexplode(sequence(1L, 20000L * length(text))) AS pos, item GROUP BY id;
SET spark.sql.codegen.wholeStage=false;
-- route: native
SELECT id, inline(pairs) FROM t;
