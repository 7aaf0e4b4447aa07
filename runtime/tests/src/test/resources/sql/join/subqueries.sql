-- Without adaptive execution, Spark leaves empty and all-null sides to the join.
SET spark.sql.adaptive.enabled=false;
CREATE TABLE l USING parquet AS SELECT * FROM VALUES (1, 10, '1'), (2, 20, 'x'), (NULL, 30, NULL), (4, NULL, '4') AS t(k, a, s);
CREATE TABLE r USING parquet AS SELECT /*+ COALESCE(1) */ * FROM VALUES (2, 20), (NULL, 10), (8, 80), (2, 21) AS t(k, b);

-- route: native
SELECT * FROM l WHERE k NOT IN (SELECT k FROM r);
-- route: native
SELECT * FROM l WHERE k NOT IN (SELECT k FROM r WHERE b > 10);
-- route: native
SELECT * FROM l WHERE k NOT IN (SELECT k FROM r WHERE b > 500);
-- route: native
SELECT * FROM l WHERE (k, a) NOT IN (SELECT k, b FROM r);
-- An empty table decides the answer, so Spark never casts 'x'.
-- route: accelerated
SELECT * FROM l WHERE CAST(s AS INT) NOT IN (SELECT k FROM r WHERE b > 500);
-- route: accelerated, fails: CAST_INVALID_INPUT
SELECT * FROM l WHERE CAST(s AS INT) NOT IN (SELECT k FROM r WHERE b > 10);

-- route: native
SELECT k, (SELECT b FROM r WHERE r.k = l.k AND b > a) FROM l;
-- route: native, fails: SCALAR_SUBQUERY_TOO_MANY_ROWS
SELECT k, (SELECT b FROM r WHERE r.k = l.k) FROM l;

-- Spark's hash joins try the last row of a key first, and its sort-merge join the first.
-- route: native
SELECT /*+ BROADCAST(r) */ k FROM l SEMI JOIN r ON l.k = r.k AND a div (b - a) > 0;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT /*+ MERGE(r) */ k FROM l SEMI JOIN r ON l.k = r.k AND a div (b - a) > 0;
-- route: native
SELECT /*+ MERGE(r) */ k FROM l SEMI JOIN r ON l.k = r.k AND a div (b - a - 1) < 0;

-- Two joins build different tables from one reused broadcast.
-- route: native
SELECT /*+ BROADCAST(x), BROADCAST(y) */ l.k, x.b FROM l JOIN r x ON l.k = x.k SEMI JOIN r y ON x.k = y.k AND y.b > a;
