CREATE TABLE t USING parquet AS
SELECT id, id % 2 = 0 AS flag, CAST(id % 3 AS TINYINT) AS tiny, date_add(DATE'2020-01-01', CAST(id % 4 AS INT)) AS day,
  element_at(array(-9223372036854775808L, 9223372036854775807L, 0L, NULL), CAST(id % 4 + 1 AS INT)) AS extreme,
  CAST(element_at(array('0.0', '-0.0', 'NaN', '1.5', NULL), CAST(id % 5 + 1 AS INT)) AS DOUBLE) AS real,
  CAST(id % 3 AS DECIMAL(38, 20)) AS wide, repeat('ab', nullif(id % 5, 1) * 3) AS text,
  if(id = 4, NULL, array(nullif(id % 3, 0))) AS list, named_struct('n', nullif(id % 3, 0), 's', repeat('x', id % 2 * 20)) AS pair
FROM range(0, 12, 1, 2);

-- route: native
SELECT x.id, y.id FROM t x JOIN t y ON x.flag = y.flag AND x.tiny = y.tiny AND x.day = y.day;
-- route: native
SELECT x.id, y.id FROM t x LEFT JOIN t y ON x.extreme = y.extreme;
-- route: native
SELECT x.id, y.id FROM t x JOIN t y ON x.real = y.real;
-- route: native
SELECT /*+ MERGE(y) */ x.id, y.id FROM t x JOIN t y ON x.real <=> y.real;
-- Spark does not normalise the key of NOT IN, so -0.0 is not 0.0 there.
-- route: native
SELECT id FROM t WHERE real NOT IN (SELECT real FROM t WHERE id IN (0, 2));
-- route: native
SELECT /*+ SHUFFLE_HASH(y) */ x.id, y.id FROM t x FULL JOIN t y ON x.wide = y.wide AND x.text = y.text;
-- route: native
SELECT x.id, y.id FROM t x LEFT JOIN t y ON x.list = y.list;
-- route: native
SELECT /*+ MERGE(y) */ x.id, y.id FROM t x JOIN t y ON x.pair = y.pair;
-- route: spark(collat)
SELECT /*+ MERGE(y) */ x.id, y.id FROM t x JOIN t y ON collate(x.text, 'UTF8_LCASE') = collate(upper(y.text), 'UTF8_LCASE');
