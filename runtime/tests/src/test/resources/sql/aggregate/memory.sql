-- Far more groups than fit: the first stage lets them go early, and the last one spills.
SET spark.halley.memory.limit=1m;
SET spark.sql.shuffle.partitions=1;
CREATE TEMP VIEW t AS SELECT id, id * 7919 % 150001 * 1000003 AS k FROM range(0, 300000, 1, 2);
-- route: native
SELECT count(*), sum(n * lo), sum(total), bit_xor(hash(name, hi))
FROM (
  SELECT concat('a key that is too long to pack ', k) AS name, count(*) AS n, min(id) AS lo, max(id) AS hi,
    sum(CAST(id AS DECIMAL(20, 2))) AS total
  FROM t GROUP BY 1);
-- The stage that removes duplicates must not let any through.
-- route: native
SELECT id % 2, count(DISTINCT k), sum(id) FROM t GROUP BY 1;
-- route: native
SELECT count(*), sum(middle) FROM (SELECT median(id) AS middle FROM t WHERE id % 3 = 0 GROUP BY k);
-- With room to spare, a first stage that reduces nothing passes its rows through.
SET spark.halley.memory.limit=256m;
-- route: native
SELECT count(*), sum(n * n), sum(mean) FROM (
  SELECT count(*) AS n, avg(id) AS mean FROM range(0, 260000, 1, 1) GROUP BY id * 7919 % 230003 * 1000003);
