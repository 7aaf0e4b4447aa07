-- Every mode of a stage, with few and many groups, across batch edges.
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS
SELECT id, CAST(id % 3 AS INT) AS few, IF(id % 11 = 0, NULL, id % 40 - 20) AS many, id % 2 = 0 AS flag,
  IF(id % 13 = 0, NULL, repeat(chr(97 + id % 3), id DIV 12)) AS word, CAST(id % 5 AS TINYINT) AS tiny,
  IF(id % 7 = 0, NULL, CAST(id / 4 AS DECIMAL(12, 2))) AS price, CAST(id % 6 AS DECIMAL(30, 3)) AS wide,
  IF(id % 9 = 0, NULL, id / 8) AS ratio, date_add(DATE '2020-01-01', CAST(id % 4 AS INT)) AS day,
  IF(id % 10 = 0, NULL, array(id % 2, NULLIF(id % 3, 1))) AS list,
  IF(id % 8 = 0, NULL, named_struct('n', id % 2, 's', NULLIF(chr(97 + id % 3), 'b'))) AS pair
FROM range(0, 200, 1, 2);
-- route: native
SELECT few, count(*), count(price), sum(price), avg(price), sum(wide), avg(wide), sum(many), avg(many), sum(ratio),
  avg(ratio), sum(tiny), min(price), max(day), min(ratio), max(wide), bit_xor(many), bit_and(tiny), bit_or(id)
FROM t GROUP BY few;
-- route: native
SELECT many, word, flag, wide, day, tiny, count(*), sum(price) + 1 FROM t GROUP BY ALL;
-- route: native
SELECT list, pair, count(*), count(price, word) FROM t GROUP BY ALL;
-- route: native
SELECT DISTINCT word, few FROM t;
-- No rows: one group without keys, and none with them.
-- route: native
SELECT count(*), sum(price), avg(price), sum(many), avg(many), min(word), max(id) FROM t WHERE ratio < -1;
-- route: native
SELECT few, count(*) FROM t WHERE ratio < -1 GROUP BY few;
-- route: native
SELECT few, count(DISTINCT many), sum(DISTINCT many), avg(price), max(id) FROM t GROUP BY few;
-- route: native
SELECT count(DISTINCT many), count(DISTINCT word) FILTER (WHERE flag), sum(price) FROM t;
-- route: native
SELECT few, flag, grouping_id(), sum(id) FROM t GROUP BY CUBE (few, flag);
-- A filter guards its arguments against an error.
-- route: native
SELECT few, sum(100 DIV many) FILTER (WHERE many <> 0), count(*) FILTER (WHERE price > 10), count_if(flag) FROM t GROUP BY few;
-- A buffer of variable width makes Spark sort, and a window above relies on the stage's order.
-- route: native
SELECT many, min(word), max(word), max(list), min(pair), bool_and(flag), bool_or(flag), sum(price) FROM t GROUP BY many;
-- route: native
SELECT word, max(list), row_number() OVER (PARTITION BY word ORDER BY word) FROM t GROUP BY word;
-- route: native
SELECT few, max_by(word, id), min_by(list, id), max_by(id, price), min_by(price, -ratio) FROM t GROUP BY few;
