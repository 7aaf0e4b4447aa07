-- matrix: spark.sql.session.timeZone=UTC,America/St_Johns,Asia/Kathmandu
-- matrix: spark.sql.jsonGenerator.ignoreNullFields=true,false
CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (true, -128Y, 2S, 3, -9223372036854775808L, 0.1F, 1E7D, 0.00000001BD, -1234567890123456789012345678.9012345678BD,
   CAST(X'00080B0C0D0A091F222F5C7FC3A9F09FA680FF' AS STRING), X'00FF10FF', DATE '0001-01-01', TIMESTAMP '2020-07-01 01:02:03.456789',
   TIMESTAMP_NTZ '1969-12-31 23:59:59.9999', array('a', NULL), map(1, array(1.5BD, NULL), 2, NULL), named_struct('a"é', 1, 'b', named_struct('c', 'x'))),
  (false, 0Y, 0S, 0, 0L, float('NaN'), double('-Infinity'), 0BD, 0BD, '', X'', DATE '+10000-01-01', TIMESTAMP '1800-01-01 00:00:00',
   TIMESTAMP_NTZ '-0001-01-01 00:00:00', array(), map(), named_struct('a"é', NULL, 'b', NULL)),
  (true, 1Y, 1S, 1, 1L, -0.0F, 0.30000000000000004D, 1BD, 1BD, repeat('"', 1000000), binary(repeat('x', 100)), DATE '2020-02-29',
   TIMESTAMP '+12020-01-01 00:00:00', TIMESTAMP_NTZ '2020-01-01 00:00:00', array_repeat('b', 100000), map(-1, array()), NULL),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS t(f, y, h, i, l, r, d, n, w, s, b, day, ts, ntz, a, m, st);

-- An offset of 1800 has seconds, which Spark's code writes.
-- route: native
SELECT to_json(struct(*)), to_json(a), to_json(m), to_json(st), to_json(array(st, st)), to_json(struct(NULL AS v, array(NULL) AS w, i)) FROM t;

-- route: dispatched(map)
SELECT to_json(map(coalesce(s, 'k'), st)) FROM t;
-- route: dispatched(it has options)
SELECT to_json(st, map('pretty', 'true')) FROM t;
-- route: dispatched(neither strings nor integers)
SELECT to_json(array(map(coalesce(day, DATE '2020-01-01'), i))) FROM t;

CREATE TABLE defaults (i INT, j INT DEFAULT 7) USING parquet;
INSERT INTO defaults VALUES (NULL, NULL);
-- route: dispatched(default value)
SELECT to_json(struct(i, j)) FROM defaults;

SET spark.sql.legacy.timeParserPolicy=LEGACY;
-- route: dispatched(Spark 2)
SELECT to_json(struct(day, ts)) FROM t;
