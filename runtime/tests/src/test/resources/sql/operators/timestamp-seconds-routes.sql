-- One serde's annotations give every route.
CREATE TABLE t (b TINYINT, s SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE, m DECIMAL(16, 6)) USING parquet;
INSERT INTO t VALUES (-128, 32767, 1700000000, -62135596800, 1.5, 1700000000.123456, 1700000000.123456), (NULL, NULL, NULL, NULL, NULL, NULL, NULL);

-- route: native
SELECT timestamp_seconds(i), timestamp_seconds(l), timestamp_seconds(f), timestamp_seconds(d) FROM t;
-- route: native
SELECT timestamp_seconds(b), timestamp_seconds(s) FROM t;
-- route: dispatched(timestamp_seconds: argument 1 is decimal(16,6))
SELECT timestamp_seconds(m), i + 1 FROM t;
SET spark.halley.dispatcher.enabled=false;
-- route: spark(timestamp_seconds: argument 1 is decimal(16,6))
SELECT timestamp_seconds(m), i + 1 FROM t;
