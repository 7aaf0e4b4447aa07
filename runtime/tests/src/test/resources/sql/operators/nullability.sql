-- Spark's code for these depends on whether it knows that a column is not null.
CREATE TABLE t USING parquet AS
SELECT * FROM VALUES
  (TIMESTAMP_NTZ '2018-02-18 02:00:00', date_from_unix_date(2147483647), array('a', NULL), '?'),
  (TIMESTAMP_NTZ '2018-02-18 02:00:00', DATE '2000-01-01', array('b'), NULL),
  (NULL, NULL, NULL, NULL) AS t(time, day, words, other);

-- route: native
SELECT try_cast(day AS TIMESTAMP_NTZ), array_join(words, '-', other) FROM t;

-- route: spark(cannot overflow)
SELECT time FROM t WHERE time > try_cast(day AS TIMESTAMP_NTZ);

-- route: spark(cannot overflow)
SELECT time FROM t WHERE time >= try_cast(date_add(day, -9S) AS TIMESTAMP_NTZ);

-- route: spark(cannot overflow)
SELECT try_cast(day AS TIMESTAMP) FROM t WHERE day IS NOT NULL;

-- route: dispatched(only the replacement is nullable)
SELECT array_join(words, '-', other) FROM t WHERE words IS NOT NULL;

-- route: spark(cannot overflow)
SELECT max(try_cast(day AS TIMESTAMP)), count(try_cast(day AS TIMESTAMP)) FROM t WHERE day IS NOT NULL;

-- route: spark(cannot overflow)
SELECT count(*) FROM t a JOIN t b ON a.time = b.time AND try_cast(a.day AS TIMESTAMP_NTZ) < b.time;

-- route: spark(cannot overflow)
SELECT * FROM t WHERE day IS NOT NULL ORDER BY try_cast(day AS TIMESTAMP) NULLS LAST;

-- route: dispatched(only the replacement is nullable)
SELECT count(array_join(words, '-', other)) FROM t WHERE words IS NOT NULL;

-- route: native
SELECT count(try_cast(day AS TIMESTAMP)), count(array_join(words, '-', other)) FROM t;

SET spark.halley.kernels.enabled=false;

-- route: spark(gives null or not)
SELECT time FROM t WHERE time >= try_cast(date_add(day, -9S) AS TIMESTAMP_NTZ);
