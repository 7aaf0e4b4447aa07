-- The cast table in each mode.
CREATE TABLE v USING parquet AS SELECT * FROM VALUES
  (0Y, 0S, 0, 0L, 0F, 0D), (1Y, 1S, 1, 1L, -0F, -0D), (-1Y, -1S, -1, -1L, 1.5F, -1.5D),
  (7Y, -300S, 46341, 3037000500L, float('NaN'), double('NaN')), (-100Y, 7S, -7, -7L, -7F, 0.1D),
  (127Y, 32767S, 2147483647, 9223372036854775807L, float('Inf'), 1.7E308D),
  (-128Y, -32768S, -2147483648, -9223372036854775808L, -3.4E38F, double('-Inf')),
  (NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, s, i, l, f, d);
CREATE TABLE texts USING parquet AS SELECT explode(array(
  '', ' ', '.', '-', '+.', '1', ' -128\t', '+128', '\u007F7\u0001', '\u00A07', '007', '1.', '.5', '-1.95', '1.2.3',
  '1e2', '1E-2', '1e', '1e+', '0e40', '1e38', '1e400', '1e-400', '1e99999999999', '1d', '1.5F', '1L', 'f', 'd',
  '2147483648', '-9223372036854775808', '9223372036854775808', '999.95', '999.949999999999999999999999999999999999999',
  '0x1.8p1', '-0X.1P-1070', '0x1.00000100000000000000001p0f', '0x1p99999999999', '0x1', '0xp1', '0x1.8p-149',
  'NaN', '-NaN', 'nan', '-nan', 'NaNd', 'Inf', '-INFINITY', '+infinity', 'infinit', '--1', '+-1', '-0', '-0.0',
  ' TRUE ', 'y', 'No', 'tr', '0', '١٢.٥', '1_0', NULL)) x;
CREATE TABLE nested USING parquet AS SELECT if(i = 1, NULL, array(i, NULL, s)) a, array(array(d), array()) aa,
  if(i = 0, NULL, map(coalesce(b, 9Y), string(l), 5Y, NULL)) m,
  if(i < 0, NULL, named_struct('x', i, 'y', array(string(f)), 'z', DATE'2020-02-29')) r, named_struct('x', b, 'y', 'é') q FROM v;
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT CAST(b AS BOOLEAN), CAST(b AS TINYINT), CAST(b AS SMALLINT), CAST(b AS INT),
  CAST(b AS BIGINT), CAST(b AS FLOAT), CAST(b AS DOUBLE), CAST(b AS STRING),
  CAST(b AS DECIMAL(4, 1)), CAST(b AS DECIMAL(38, 9)),
  CAST(s AS BOOLEAN), CAST(s AS TINYINT), CAST(s AS SMALLINT), CAST(s AS INT),
  CAST(s AS BIGINT), CAST(s AS FLOAT), CAST(s AS DOUBLE), CAST(s AS STRING),
  CAST(s AS DECIMAL(4, 1)), CAST(s AS DECIMAL(38, 9)),
  CAST(i AS BOOLEAN), CAST(i AS TINYINT), CAST(i AS SMALLINT), CAST(i AS INT),
  CAST(i AS BIGINT), CAST(i AS FLOAT), CAST(i AS DOUBLE), CAST(i AS STRING),
  CAST(i AS DECIMAL(4, 1)), CAST(i AS DECIMAL(38, 9)),
  CAST(l AS BOOLEAN), CAST(l AS TINYINT), CAST(l AS SMALLINT), CAST(l AS INT),
  CAST(l AS BIGINT), CAST(l AS FLOAT), CAST(l AS DOUBLE), CAST(l AS STRING),
  CAST(l AS DECIMAL(4, 1)), CAST(l AS DECIMAL(38, 9)),
  CAST(f AS BOOLEAN), CAST(f AS TINYINT), CAST(f AS SMALLINT), CAST(f AS INT),
  CAST(f AS BIGINT), CAST(f AS FLOAT), CAST(f AS DOUBLE), CAST(f AS STRING),
  CAST(f AS DECIMAL(4, 1)), CAST(f AS DECIMAL(38, 9)),
  CAST(d AS BOOLEAN), CAST(d AS TINYINT), CAST(d AS SMALLINT), CAST(d AS INT),
  CAST(d AS BIGINT), CAST(d AS FLOAT), CAST(d AS DOUBLE), CAST(d AS STRING),
  CAST(d AS DECIMAL(4, 1)), CAST(d AS DECIMAL(38, 9)),
  CAST(i > 0 AS BOOLEAN), CAST(i > 0 AS TINYINT), CAST(i > 0 AS SMALLINT), CAST(i > 0 AS INT),
  CAST(i > 0 AS BIGINT), CAST(i > 0 AS FLOAT), CAST(i > 0 AS DOUBLE), CAST(i > 0 AS STRING),
  CAST(i > 0 AS DECIMAL(4, 1)), CAST(i > 0 AS DECIMAL(38, 9)),
  binary(b), binary(s), binary(i), string(binary(l)) FROM v;
-- route: native
SELECT x, CAST(x AS BOOLEAN), CAST(x AS TINYINT), CAST(x AS SMALLINT), CAST(x AS INT),
  CAST(x AS BIGINT), CAST(x AS FLOAT), CAST(x AS DOUBLE), CAST(x AS STRING),
  CAST(x AS DECIMAL(4, 1)), CAST(x AS DECIMAL(38, 9)), binary(x) FROM texts;
-- route: native
SELECT CAST(a AS ARRAY<TINYINT>), CAST(aa AS ARRAY<ARRAY<STRING>>), CAST(m AS MAP<STRING, INT>),
  CAST(r AS STRUCT<a: DOUBLE, b: ARRAY<FLOAT>, c: DATE>), string(a), string(aa), string(m), string(q) FROM nested;
-- route: dispatched(inside an array, map or struct)
SELECT string(r) FROM nested;
SET spark.sql.ansi.enabled=true;
-- route: native
SELECT try_cast(b AS BOOLEAN), try_cast(b AS TINYINT), try_cast(b AS SMALLINT), try_cast(b AS INT),
  try_cast(b AS BIGINT), try_cast(b AS FLOAT), try_cast(b AS DOUBLE), try_cast(b AS STRING),
  try_cast(b AS DECIMAL(4, 1)), try_cast(b AS DECIMAL(38, 9)),
  try_cast(s AS BOOLEAN), try_cast(s AS TINYINT), try_cast(s AS SMALLINT), try_cast(s AS INT),
  try_cast(s AS BIGINT), try_cast(s AS FLOAT), try_cast(s AS DOUBLE), try_cast(s AS STRING),
  try_cast(s AS DECIMAL(4, 1)), try_cast(s AS DECIMAL(38, 9)),
  try_cast(i AS BOOLEAN), try_cast(i AS TINYINT), try_cast(i AS SMALLINT), try_cast(i AS INT),
  try_cast(i AS BIGINT), try_cast(i AS FLOAT), try_cast(i AS DOUBLE), try_cast(i AS STRING),
  try_cast(i AS DECIMAL(4, 1)), try_cast(i AS DECIMAL(38, 9)),
  try_cast(l AS BOOLEAN), try_cast(l AS TINYINT), try_cast(l AS SMALLINT), try_cast(l AS INT),
  try_cast(l AS BIGINT), try_cast(l AS FLOAT), try_cast(l AS DOUBLE), try_cast(l AS STRING),
  try_cast(l AS DECIMAL(4, 1)), try_cast(l AS DECIMAL(38, 9)),
  try_cast(f AS BOOLEAN), try_cast(f AS TINYINT), try_cast(f AS SMALLINT), try_cast(f AS INT),
  try_cast(f AS BIGINT), try_cast(f AS FLOAT), try_cast(f AS DOUBLE), try_cast(f AS STRING),
  try_cast(f AS DECIMAL(4, 1)), try_cast(f AS DECIMAL(38, 9)),
  try_cast(d AS BOOLEAN), try_cast(d AS TINYINT), try_cast(d AS SMALLINT), try_cast(d AS INT),
  try_cast(d AS BIGINT), try_cast(d AS FLOAT), try_cast(d AS DOUBLE), try_cast(d AS STRING),
  try_cast(d AS DECIMAL(4, 1)), try_cast(d AS DECIMAL(38, 9)) FROM v;
-- route: native
SELECT x, try_cast(x AS BOOLEAN), try_cast(x AS TINYINT), try_cast(x AS SMALLINT), try_cast(x AS INT),
  try_cast(x AS BIGINT), try_cast(x AS FLOAT), try_cast(x AS DOUBLE), try_cast(x AS STRING),
  try_cast(x AS DECIMAL(4, 1)), try_cast(x AS DECIMAL(38, 9)) FROM texts;
-- route: native
SELECT try_cast(a AS ARRAY<TINYINT>), try_cast(m AS MAP<INT, INT>) FROM nested;
-- route: native, fails: CAST_OVERFLOW
SELECT CAST(a AS ARRAY<TINYINT>) FROM nested;
-- route: native, fails: CAST_OVERFLOW
SELECT bigint(d) FROM v;
-- route: native, fails: CAST_INVALID_INPUT
SELECT boolean(x) FROM texts;
-- route: native, fails: CAST_INVALID_INPUT
SELECT double(x) FROM texts;
-- route: native, fails: NUMERIC_OUT_OF_SUPPORTED_RANGE
SELECT CAST('1' || x AS DECIMAL(38, 0)) FROM texts WHERE x = '0e40';
SET spark.sql.legacy.castComplexTypesToString.enabled=true;
-- route: dispatched(legacy format)
SELECT string(a), string(q) FROM nested;
