-- One partition of over ten times the memory limit.
SET spark.halley.memory.limit=1m;
SET spark.halley.batchSize=1000;
-- route: native
SELECT count(*), bit_xor(hash(id, text, a, b, c, d, e, f, g))
FROM (
  SELECT id, text, sum(id) OVER w AS a, max(text) OVER () AS b, ntile(7) OVER w AS c, lag(text, 30000) OVER w AS d,
    lead(NULLIF(id % 5, 0), 2) IGNORE NULLS OVER w AS e, avg(id) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING) AS f,
    count(*) OVER (ORDER BY id RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) AS g
  FROM (SELECT id, repeat(CAST(id AS STRING), 30) AS text FROM range(0, 80000, 1, 1))
  WINDOW w AS (ORDER BY id));
