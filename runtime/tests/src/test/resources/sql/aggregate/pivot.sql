-- A pivot gives each listed key its value, for every type of key and of value.
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS SELECT id, int(nullif(id % 5, 4)) AS g, nullif(concat('key ', id % 4), 'key 3') AS k, nullif(id, 9) AS n,
  array(0D, -0D, double('NaN'), 1.5D)[int(id % 4)] AS d, date_add(DATE '2020-01-01', int(id % 3)) AS day, CAST(id % 3 AS DECIMAL(22, 2)) AS money FROM range(0, 60, 1, 3);

-- route: native
SELECT * FROM (SELECT g, k, n FROM t) PIVOT (sum(n) FOR k IN ('key 0', 'key 2', 'absent', NULL));
-- route: native
SELECT * FROM (SELECT k, n FROM t) PIVOT (count(n) FOR k IN ('key 1', 'key 0'));
-- route: native
SELECT * FROM (SELECT k, n FROM t WHERE id % 100 > 90) PIVOT (max(n) FOR k IN ('key 1'));
-- route: native
SELECT * FROM (SELECT g, day, n, money FROM t) PIVOT (max(n > 40) AS z, max(tinyint(n)) AS b, max(smallint(n)) AS s, min(int(n)) AS i, max(float(n)) AS f, avg(n) AS d,
  sum(money) AS wide, max(CAST(money AS DECIMAL(5, 2))) AS narrow FOR day IN (DATE '2020-01-02', DATE '2020-01-01'));
-- route: native
SELECT * FROM (SELECT g, d, n FROM t) PIVOT (sum(n) FOR d IN (-0D, 1.5D));
-- route: native
SELECT * FROM (SELECT g, money, n FROM t) PIVOT (sum(n) FOR money IN (2, 0.00, 7));
-- route: native
SELECT * FROM (SELECT g, k, d, n FROM t) PIVOT (sum(n) FOR (k, d) IN (('key 0', 0D), ('key 2', double('NaN')), (NULL, 1.5D) AS unnamed));
-- Spark takes another plan for values that are no numbers.
-- route: native
SELECT * FROM (SELECT g, k, day FROM t) PIVOT (max(k) FOR day IN (DATE '2020-01-02'));
-- route: spark(identity of a JVM object)
SELECT * FROM (SELECT g, d, n FROM t) PIVOT (sum(n) FOR d IN (double('NaN')));
-- route: spark(identity of a JVM object)
SELECT * FROM (SELECT g, binary(k) AS k, n FROM t WHERE k IS NOT NULL) PIVOT (sum(n) FOR k IN (binary('key 0')));
-- route: spark(may fail on a null)
SELECT * FROM (SELECT g, if(id < 99, array(k), NULL) AS k, n FROM t) PIVOT (sum(n) FOR k IN (array('key 0')));

-- The groups spill.
SET spark.halley.memory.limit=1;
SET spark.halley.batchSize=1000;
-- route: native
SELECT count(*), sum(hash(*)) FROM (SELECT id % 30011 AS g, id % 7 AS k, id FROM range(0, 90000, 1, 2)) PIVOT (sum(id) FOR k IN (0, 1, 2, 3, 5, 6));
