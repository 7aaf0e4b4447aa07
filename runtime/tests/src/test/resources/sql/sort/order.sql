SET spark.halley.batchSize=3;
CREATE TABLE t USING parquet AS
SELECT id, nullif(id % 3, 1) = 0 AS flag, CAST(id % 4 - 2 AS DECIMAL(30, 5)) AS wide,
  CAST(element_at(array('0.0', '-0.0', 'NaN', '-Infinity', NULL, '1e-300'), CAST(id % 6 + 1 AS INT)) AS DOUBLE) AS real,
  CAST(element_at(array(X'', X'00', X'FF', X'C3A9', NULL, X'6162636465666768696A6B6C6D00', X'6162636465666768696A6B6C6D'), CAST(id % 7 + 1 AS INT)) AS STRING) AS text,
  if(id % 5 = 4, NULL, slice(array(nullif(id % 3, 0), nullif(id % 2, 0)), 1, CAST(id % 4 AS INT))) AS list,
  if(id % 6 = 5, NULL, named_struct('n', nullif(id % 3, 0), 'list', array(CAST(if(id % 2 = 0, '0.0', '-0.0') AS FLOAT)))) AS pair,
  map(id, 'x') AS carried
FROM range(0, 24, 1, 1);

-- route: native
SELECT * FROM t ORDER BY flag DESC NULLS FIRST, wide, id;
-- route: native
SELECT id FROM t ORDER BY real NULLS LAST, id;
-- route: native
SELECT id FROM t ORDER BY text DESC, id;
-- route: native
SELECT id FROM t ORDER BY list NULLS LAST, id;
-- route: native
SELECT id FROM t ORDER BY list DESC, id;
-- route: native
SELECT id FROM t ORDER BY pair DESC NULLS FIRST, id;
-- route: native
SELECT * FROM t ORDER BY pair, id DESC LIMIT 7 OFFSET 2;
-- route: native
SELECT id FROM t ORDER BY NULL, id DESC;
-- route: spark(collat)
SELECT id FROM t ORDER BY collate(CAST(id AS STRING), 'UTF8_LCASE');

-- A later key is evaluated only to break a tie.
-- route: native
SELECT id FROM t ORDER BY id, 10 div (id % 5) LIMIT 8;
-- route: native
SELECT id FROM t SORT BY id DESC, 10 div (id % 5);
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id FROM t SORT BY wide, 10 div (id - 5);
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id FROM t SORT BY 10 div (id - 5), id;
