-- Every pair of edge values, in each mode.
CREATE TABLE v USING parquet AS SELECT * FROM VALUES
  (0Y, 0S, 0, 0L, 0F, 0D), (1Y, 1S, 1, 1L, -0F, -0D), (-1Y, -1S, -1, -1L, 1.5F, -1.5D),
  (7Y, -300S, 46341, 3037000500L, float('NaN'), double('NaN')), (-100Y, 7S, -7, -7L, -7F, 0.1D),
  (127Y, 32767S, 2147483647, 9223372036854775807L, float('Inf'), 1.7E308D),
  (-128Y, -32768S, -2147483648, -9223372036854775808L, -3.4E38F, double('-Inf')),
  (NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, s, i, l, f, d);
CREATE TABLE t USING parquet AS
SELECT x.*, y.b b2, y.s s2, y.i i2, y.l l2, y.f f2, y.d d2 FROM v x, v y;
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT b + b2, s + s2, i + i2, l + l2, f + f2, d + d2,
  b - b2, s - s2, i - i2, l - l2, f - f2, d - d2,
  b * b2, s * s2, i * i2, l * l2, f * f2, d * d2,
  b / b2, s / s2, i / i2, l / l2, f / f2, d / d2,
  b % b2, s % s2, i % i2, l % l2, f % f2, d % d2,
  pmod(b, b2), pmod(s, s2), pmod(i, i2), pmod(l, l2), pmod(f, f2), pmod(d, d2),
  -b, -s, -i, -l, -f, -d,
  abs(b), abs(s), abs(i), abs(l), abs(f), abs(d),
  l div l2, i div i2, 3 - i, l * 3 FROM t;
-- route: native
SELECT b & b2, s & s2, i & i2, l & l2,
  b | b2, s | s2, i | i2, l | l2,
  b ^ b2, s ^ s2, i ^ i2, l ^ l2,
  ~b, ~s, ~i, ~l,
  bit_count(b), bit_count(s), bit_count(i), bit_count(l),
  bit_get(b, 7), bit_get(s, 7), bit_get(i, 7), bit_get(l, 7),
  shiftleft(i, i2), shiftleft(l, i2),
  shiftright(i, s2), shiftright(l, s2),
  shiftrightunsigned(i, i2), shiftrightunsigned(l, i2),
  bit_count(i > 0), bin(l), factorial(b), width_bucket(d, f, f2, l2), width_bucket(b, b2, 9, 5) FROM t;
SET spark.sql.ansi.enabled=true;
-- route: native
SELECT try_add(b, b2), try_add(s, s2), try_add(i, i2), try_add(l, l2), try_add(f, f2), try_add(d, d2),
  try_subtract(b, b2), try_subtract(s, s2), try_subtract(i, i2), try_subtract(l, l2), try_subtract(f, f2), try_subtract(d, d2),
  try_multiply(b, b2), try_multiply(s, s2), try_multiply(i, i2), try_multiply(l, l2), try_multiply(f, f2), try_multiply(d, d2),
  try_divide(b, b2), try_divide(s, s2), try_divide(i, i2), try_divide(l, l2), try_divide(f, f2), try_divide(d, d2),
  try_mod(b, b2), try_mod(s, s2), try_mod(i, i2), try_mod(l, l2), try_mod(f, f2), try_mod(d, d2) FROM t;
-- route: native, fails: BINARY_ARITHMETIC_OVERFLOW
SELECT b + b2 FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT i * i2 FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT abs(s) FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT l div l2 FROM t WHERE l2 = -1;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT d / d2 FROM t;
-- spark: 4.1-
-- route: native, fails: REMAINDER_BY_ZERO
SELECT pmod(i, i2) FROM t;
-- route: native, fails: INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE
SELECT bit_get(b, 8) FROM t;
CREATE TABLE spans USING parquet AS SELECT make_ym_interval(0, i) ym, make_dt_interval(s) dt FROM v;
-- route: native
SELECT dt - INTERVAL 1 HOUR, -dt, abs(dt) FROM spans;

-- route: dispatched(a try_ function)
SELECT try_add(ym, ym) FROM spans;
-- route: native, fails: INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION
SELECT ym + ym FROM spans;
