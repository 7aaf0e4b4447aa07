-- matrix: spark.sql.ansi.enabled=true,false
SET spark.halley.batchSize=4;
CREATE TABLE t (id INT, a ARRAY<INT>, d ARRAY<DOUBLE>, r ARRAY<STRUCT<p: ARRAY<STRING>, q: FLOAT>>, start INT) USING parquet;
INSERT INTO t SELECT /*+ COALESCE(1) */ * FROM VALUES
  (1, array(3, 1, 3), array(1e16, 1D, -1e16, 1D), array(struct(array('a', 'b'), 0.1F), struct(array(), 0.2F)), 5),
  (2, array(2, NULL, 0), array(-0.0D, -0.0D), array(NULL), 1),
  (3, array(), array(), array(), 0),
  (4, NULL, NULL, NULL, 0),
  (5, array(0, 7), array(double('Infinity'), double('-Infinity')), array(struct(NULL, NULL)), NULL),
  (6, array(2147483647, 1, -2, 2147483647), array(0.0D, NULL), array(), 2);

-- route: native
SELECT id, aggregate(a, 0L, (sum, x) -> sum + x), aggregate(a, bigint(start), (sum, x) -> x % 9 * id + sum, sum -> sum / 2 + id),
  reduce(d, -0.0D, (sum, x) -> sum + x), aggregate(d, 0D, (sum, x) -> sum + x * x, sum -> sqrt(sum)),
  aggregate(r, 0F, (sum, x) -> sum + x.q), aggregate(r, id, (sum, x) -> sum + size(x.p), sum -> coalesce(sum, -1)),
  aggregate(a, 1, (sum, x) -> sum + 1), aggregate(array(1, 2), start, (sum, x) -> sum + x),
  transform(a, y -> aggregate(a, 0L, (sum, x) -> sum + (x % 5 + bigint(y))))
FROM t;
-- No term is computed after a null total, and neither a start nor a finish for a null array.
-- route: native
SELECT id, aggregate(a, bigint(start), (sum, x) -> sum + 60 DIV x), aggregate(a, 1 DIV (id - 4), (sum, x) -> sum + x, sum -> 1 DIV (id - 4)) FROM t;
-- route: native
SELECT id, aggregate(a, start, (sum, x) -> try_add(sum, x)) FROM t;
-- route: dispatched(only for a sum)
SELECT id, aggregate(a, 1D, (product, x) -> product * x), aggregate(a, 1D, (sum, x) -> sum + sum * x) FROM t;
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT id, aggregate(a, start, (sum, x) -> sum + x) FROM t;
SET spark.sql.ansi.enabled=true;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT aggregate(a, start, (sum, x) -> sum + x) FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT aggregate(a, 0L, (sum, x) -> 60 DIV x + sum) FROM t WHERE id = 2;
