-- NaN equals NaN and is above every number, and -0.0 equals 0.0, at any depth.
CREATE TABLE v USING parquet AS SELECT * FROM VALUES
  (0Y, 0S, 0, 0L, 0F, 0D), (1Y, 1S, 1, 1L, -0F, -0D), (-1Y, -1S, -1, -1L, 1.5F, -1.5D),
  (7Y, -300S, 46341, 3037000500L, float('NaN'), double('NaN')), (-100Y, 7S, -7, -7L, -7F, 0.1D),
  (127Y, 32767S, 2147483647, 9223372036854775807L, float('Inf'), 1.7E308D),
  (-128Y, -32768S, -2147483648, -9223372036854775808L, -3.4E38F, double('-Inf')),
  (NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, s, i, l, f, d);
CREATE TABLE t USING parquet AS
SELECT x.*, y.b b2, y.s s2, y.i i2, y.l l2, y.f f2, y.d d2 FROM v x, v y;
-- route: native
SELECT b = b2, s = s2, i = i2, l = l2, f = f2, d = d2,
  b <=> b2, s <=> s2, i <=> i2, l <=> l2, f <=> f2, d <=> d2,
  b < b2, s < s2, i < i2, l < l2, f < f2, d < d2,
  b <= b2, s <= s2, i <= i2, l <= l2, f <= f2, d <= d2,
  b > b2, s > s2, i > i2, l > l2, f > f2, d > d2,
  b >= b2, s >= s2, i >= i2, l >= l2, f >= f2, d >= d2,
  least(b, b2), least(s, s2), least(i, i2), least(l, l2), least(f, f2), least(d, d2),
  greatest(b, b2, b), greatest(s, s2, s), greatest(i, i2, i), greatest(l, l2, l), greatest(f, f2, f), greatest(d, d2, d),
  coalesce(b, b2), coalesce(s, s2), coalesce(i, i2), coalesce(l, l2), coalesce(f, f2), coalesce(d, d2),
  if(i > 0, b, b2), if(i > 0, s, s2), if(i > 0, i, i2), if(i > 0, l, l2), if(i > 0, f, f2), if(i > 0, d, d2),
  isnan(f), nanvl(d, d2), d IN (d2, f2, 0), f IN (0, float('NaN')), i IN (1, NULL), 0D <= d,
  i > 0 AND i2 > 0, i > 0 OR i2 > 0, NOT (i > 0 OR NULL), (i > 0) < (i2 > 0) FROM t;
-- route: native
SELECT b IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), i IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), l IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), d IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
  b IN (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, NULL), i IN (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, NULL), l IN (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, NULL), d IN (-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, NULL),
  d IN (double('NaN'), -0D, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
  string(i) IN ('-2147483648', '', '1', '2', '3', '4', '5', '6', '7', '8', '9', '10') FROM t;
CREATE TABLE n USING parquet AS
SELECT i, array(f, d) a, array(f2, d2) a2, array(f) short, named_struct('x', d, 'y', string(i)) s,
  named_struct('x', d2, 'y', string(i2)) s2, string(l) text, string(l2) text2, map(1, d) m FROM t;
-- route: native
SELECT a = a2, a < a2, a <=> a2, short < a2, s = s2, s >= s2, least(a, a2), greatest(s, s2),
  s IN (s2, named_struct('x', 0D, 'y', '1')), text < text2, text = '-7', least(text, text2),
  CASE WHEN i > 1 THEN a WHEN i < 0 THEN a2 END, if(i > 0, m, NULL),
  CASE WHEN i = 1 THEN 'one' WHEN i < 0 THEN text ELSE text2 END FROM n;
