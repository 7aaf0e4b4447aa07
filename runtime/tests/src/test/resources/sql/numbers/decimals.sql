-- Decimals of every width, with every number of digits, against each other.
SET spark.sql.ansi.enabled=false;
CREATE TABLE t USING parquet AS SELECT
  CAST(if(id % 17 = 0, NULL, concat(if(hash(id, 'a') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('a', id), 6))), 38), 'E-2')) AS DECIMAL(5, 2)) a,
  CAST(if(id % 17 = 1, NULL, concat(if(hash(id, 'b') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('b', id), 13))), 38), 'E-2')) AS DECIMAL(12, 2)) b,
  CAST(if(id % 17 = 2, NULL, concat(if(hash(id, 'c') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('c', id), 19))), 38), 'E-17')) AS DECIMAL(18, 17)) c,
  CAST(if(id % 17 = 3, NULL, concat(if(hash(id, 'd') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('d', id), 27))), 38), 'E-4')) AS DECIMAL(26, 4)) d,
  CAST(if(id % 17 = 4, NULL, concat(if(hash(id, 'e') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('e', id), 39))), 38), 'E-0')) AS DECIMAL(38, 0)) e,
  CAST(if(id % 17 = 5, NULL, concat(if(hash(id, 'f') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('f', id), 39))), 38), 'E-18')) AS DECIMAL(38, 18)) f,
  CAST(if(id % 17 = 6, NULL, concat(if(hash(id, 'g') > 0, '-', '+'),
    right(concat(repeat('0', 38), left(if(id % 5 = 0, repeat('9', 38), digits), pmod(hash('g', id), 39))), 38), 'E-38')) AS DECIMAL(38, 38)) g
FROM (SELECT id, replace(concat(xxhash64(id), xxhash64(id, 1), xxhash64(id, 2)), '-') digits FROM range(400));
-- route: native
SELECT a + b, a - b, a * b, a / b,
  b + a, b - a, b * a, b / a,
  b + b, b - b, b * b, b / b,
  b + c, b - c, b * c, b / c,
  c + c, c - c, c * c, c / c,
  d + b, d - b, d * b, d / b,
  a + d, a - d, a * d, a / d,
  d + d, d - d, d * d, d / d,
  e + e, e - e, e * e, e / e,
  e + b, e - b, e * b, e / b,
  f + f, f - f, f * f, f / f,
  f + a, f - a, f * a, f / a,
  f + d, f - d, f * d, f / d,
  e + f, e - f, e * f, e / f,
  g + g, g - g, g * g, g / g,
  g + a, g - a, g * a, g / a,
  g + e, g - e, g * e, g / e,
  c + g, c - g, c * g, c / g FROM t;
-- route: native
SELECT a % b, pmod(a, b), a div b,
  b % a, pmod(b, a), b div a,
  b % b, pmod(b, b), b div b,
  b % c, pmod(b, c), b div c,
  c % c, pmod(c, c), c div c,
  d % b, pmod(d, b), d div b,
  a % d, pmod(a, d), a div d,
  d % d, pmod(d, d), d div d,
  e % e, pmod(e, e), e div e,
  f % f, pmod(f, f), f div f,
  f % a, pmod(f, a), f div a,
  f % d, pmod(f, d), f div d,
  g % g, pmod(g, g), g div g,
  g % a, pmod(g, a), g div a,
  g % e, pmod(g, e), g div e,
  c % g, pmod(c, g), c div g FROM t;
-- route: native
SELECT b * (1 - a) * (1 + a), 0.5 * d, b < 0.07, d = b, -d, abs(c), if(a > 0, d, 0) FROM t;
-- route: native
SELECT round(a, 1), round(b, 1), round(c, 1), round(d, 1), round(e, 1), round(f, 1), round(g, 1),
  bround(a, 1), bround(b, 1), bround(c, 1), bround(d, 1), bround(e, 1), bround(f, 1), bround(g, 1),
  ceil(a), ceil(b), ceil(c), ceil(d), ceil(e), ceil(f), ceil(g),
  floor(a), floor(b), floor(c), floor(d), floor(e), floor(f), floor(g),
  round(a, -2), round(c, -2), round(f, -2), round(g, -2),
  ceil(a, -1), ceil(c, -1), ceil(f, -1), ceil(g, -1),
  floor(a, 3), floor(c, 3), floor(f, 3), floor(g, 3),
  floor(a, -30), floor(c, -30), floor(f, -30), floor(g, -30) FROM t;
-- route: native
SELECT string(a), string(b), string(c), string(d), string(e), string(f), string(g),
  double(a), double(b), double(c), double(d), double(e), double(f), double(g),
  float(a), float(b), float(c), float(d), float(e), float(f), float(g),
  int(a), int(b), int(c), int(d), int(e), int(f), int(g),
  bigint(a), bigint(b), bigint(c), bigint(d), bigint(e), bigint(f), bigint(g),
  boolean(a), boolean(b), boolean(c), boolean(d), boolean(e), boolean(f), boolean(g),
  CAST(a AS DECIMAL(10, 3)), CAST(b AS DECIMAL(10, 3)), CAST(c AS DECIMAL(10, 3)), CAST(d AS DECIMAL(10, 3)), CAST(e AS DECIMAL(10, 3)), CAST(f AS DECIMAL(10, 3)), CAST(g AS DECIMAL(10, 3)),
  CAST(a AS DECIMAL(30, 19)), CAST(b AS DECIMAL(30, 19)), CAST(c AS DECIMAL(30, 19)), CAST(d AS DECIMAL(30, 19)), CAST(e AS DECIMAL(30, 19)), CAST(f AS DECIMAL(30, 19)), CAST(g AS DECIMAL(30, 19)) FROM t;
-- route: dispatched(39 digits)
SELECT b % g FROM t WHERE abs(double(g)) > 1e-9;

-- route: dispatched(39 digits), fails: ArithmeticException
SELECT b % g FROM t;
-- route: dispatched(34 digits)
SELECT -e, abs(f) FROM t WHERE abs(double(e)) < 9e37 AND abs(double(f)) < 9e19;
SET spark.sql.decimalOperations.allowPrecisionLoss=false;
-- route: native
SELECT e + f, e * f, e / f,
  f + f, f * f, f / f,
  g + a, g * a, g / a,
  g + e, g * e, g / e,
  f + d, f * d, f / d FROM t;
SET spark.sql.ansi.enabled=true;
-- route: native
SELECT string(a), string(c), string(d), string(f), string(g),
  try_cast(a AS TINYINT), try_cast(c AS TINYINT), try_cast(d AS TINYINT), try_cast(f AS TINYINT), try_cast(g AS TINYINT),
  try_cast(a AS INT), try_cast(c AS INT), try_cast(d AS INT), try_cast(f AS INT), try_cast(g AS INT),
  try_cast(a AS BIGINT), try_cast(c AS BIGINT), try_cast(d AS BIGINT), try_cast(f AS BIGINT), try_cast(g AS BIGINT),
  try_add(e, e), try_multiply(e, f), try_divide(e, g), try_mod(f, a) FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT e * e FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION
SELECT CAST(d AS DECIMAL(5, 1)) FROM t;
-- route: native, fails: NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION
SELECT ceil(e, -38) FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT a / b FROM t;
-- route: native, fails: CAST_OVERFLOW
SELECT int(d) FROM t;
