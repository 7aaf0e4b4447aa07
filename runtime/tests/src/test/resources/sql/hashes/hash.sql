CREATE TABLE t USING parquet AS SELECT *, array(s, NULL, s) strings, struct(i, array(struct(d, s))) nested, map(1, s, 2, NULL) m
FROM VALUES
  (true, -1Y, -1S, -1, -1L, -0.0F, -0.0D, -1.5BD, CAST(-1.29 AS DECIMAL(38, 2)), 'é', X'80FF01', DATE '1969-12-31',
    TIMESTAMP '2020-01-01 00:00:01', TIMESTAMP_NTZ '1900-01-01 00:00:00', INTERVAL '-1' MONTH, INTERVAL '1' SECOND),
  (false, 127Y, 1S, 2147483647, 9223372036854775807L, FLOAT('NaN'), DOUBLE('NaN'), 0.0BD, 999999999999999999999999999999999999.99BD,
    'a string of more than thirty-two bytes', X'', DATE '2020-01-01', NULL, NULL, NULL, NULL),
  (NULL, NULL, NULL, NULL, NULL, 1.5F, 1.5D, NULL, CAST(1.28 AS DECIMAL(38, 2)), NULL, NULL, NULL, NULL, NULL, NULL, NULL)
AS t(flag, y, h, i, l, f, d, small, wide, s, b, day, ts, ntz, months, seconds);
SET spark.sql.legacy.allowHashOnMapType=true;
-- route: native
SELECT hash(flag), hash(y), hash(h), hash(i), hash(l), hash(f), hash(d), hash(small), hash(wide), hash(s), hash(b), hash(day),
  hash(ts), hash(ntz), hash(months), hash(seconds), hash(strings), hash(nested), hash(m), hash(1, NULL, s, 'x'), hash(*) FROM t;
-- route: native
SELECT xxhash64(flag), xxhash64(y), xxhash64(i), xxhash64(l), xxhash64(f), xxhash64(d), xxhash64(small), xxhash64(wide),
  xxhash64(s), xxhash64(b), xxhash64(strings), xxhash64(nested), xxhash64(m), xxhash64(*) FROM t;
-- route: dispatched(rules of its own)
SELECT hash(s COLLATE UTF8_LCASE), xxhash64(make_interval(0, 1, 0, h)) FROM t;
