-- Equal to the last bit, at every magnitude, next to one and to powers of two, and on ties.
SET spark.sql.ansi.enabled=false;
CREATE TEMPORARY VIEW draws AS SELECT id, xxhash64(id) / 9.223372036854775807E18 u, hash(id) h FROM range(3000);
CREATE TEMPORARY VIEW doubles AS SELECT id, CASE pmod(h, 8)
  WHEN 0 THEN u WHEN 1 THEN u * 30 WHEN 2 THEN u * 750 WHEN 3 THEN u * pow(2, h % 1075)
  WHEN 4 THEN u * pow(2, h % 71) WHEN 5 THEN (1 + u * pow(2, -abs(h % 53))) * pow(2, h % 3)
  WHEN 6 THEN rint(u * 3000) * 5 / 1000 ELSE u * pow(2, -abs(h % 41)) + h % 5 END x FROM draws;
CREATE TEMPORARY VIEW edges AS SELECT explode(array(0D, -0D, 1, -1, 2, -2, 0.5, 1.255, 4.9E-324, 1.7E308,
  710.4, -745.1, 2E23, double('NaN'), double('Inf'), double('-Inf'), NULL)) x;
CREATE TABLE t USING parquet AS
SELECT x, lag(x) OVER (ORDER BY id) y FROM doubles UNION ALL SELECT a.x, b.x FROM edges a, edges b;
-- route: native
SELECT x, y, sqrt(x), rint(x), signum(x), degrees(x), radians(x), exp(x),
  expm1(x), cbrt(x), asin(x), acos(x), atan(x), sinh(x),
  cosh(x), tanh(x), asinh(x), acosh(x), atanh(x), ln(x),
  log2(x), log10(x), log1p(x), ceil(x), floor(x), log(y, x),
  pow(x, y), pow(x, rint(y)), atan2(x, y), round(x, 2), bround(x, 2), round(x),
  bround(x, -1), round(x, 17), round(float(x), 3), CAST(x AS DECIMAL(12, 2)), CAST(x AS DECIMAL(38, 20)), double(string(x)) FROM t;
-- route: dispatched(last bit)
SELECT sin(x), cos(x), tan(x), cot(x), sec(x), csc(x) FROM t WHERE x IN (0, 1, 2);
-- route: dispatched(no native version of it)
SELECT hypot(x, y) FROM t;
CREATE TABLE v USING parquet AS SELECT * FROM VALUES
  (0Y, 0S, 0, 0L, 0F, 0D), (1Y, 1S, 1, 1L, -0F, -0D), (-1Y, -1S, -1, -1L, 1.5F, -1.5D),
  (7Y, -300S, 46341, 3037000500L, float('NaN'), double('NaN')), (-100Y, 7S, -7, -7L, -7F, 0.1D),
  (127Y, 32767S, 2147483647, 9223372036854775807L, float('Inf'), 1.7E308D),
  (-128Y, -32768S, -2147483648, -9223372036854775808L, -3.4E38F, double('-Inf')),
  (NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, s, i, l, f, d);
-- route: native
SELECT round(b, -1), round(s, -1), round(i, -1), round(l, -1),
  bround(b, -2), bround(s, -2), bround(i, -2), bround(l, -2),
  round(b, 3), round(s, 3), round(i, 3), round(l, 3),
  round(b, -19), round(s, -19), round(i, -19), round(l, -19) FROM v;
SET spark.sql.ansi.enabled=true;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT round(i, -1) FROM v;
