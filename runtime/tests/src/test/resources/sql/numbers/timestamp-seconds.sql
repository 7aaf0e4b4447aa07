-- One serde, and every route.
CREATE TABLE v USING parquet AS SELECT * FROM VALUES
  (0Y, 0S, 0, 0L, 0F, 0D), (1Y, 1S, 1, 1L, -0F, -0D), (-1Y, -1S, -1, -1L, 1.5F, -1.5D),
  (7Y, -300S, 46341, 3037000500L, float('NaN'), double('NaN')), (-100Y, 7S, -7, -7L, -7F, 0.1D),
  (127Y, 32767S, 2147483647, 9223372036854775807L, float('Inf'), 1.7E308D),
  (-128Y, -32768S, -2147483648, -9223372036854775808L, -3.4E38F, double('-Inf')),
  (NULL, NULL, NULL, NULL, NULL, NULL) AS v(b, s, i, l, f, d);
-- route: native
SELECT timestamp_seconds(b), timestamp_seconds(s), timestamp_seconds(i), timestamp_seconds(l % 1000),
  timestamp_seconds(f % 1000), timestamp_seconds(d % 1000) FROM v;
-- route: dispatched(no native version for decimals)
SELECT i - b, timestamp_seconds(CAST(s AS DECIMAL(9, 3))) FROM v;
SET spark.halley.dispatcher.enabled=false;
-- route: spark(decimal(9,3))
SELECT timestamp_seconds(CAST(s AS DECIMAL(9, 3))) FROM v;
