-- Spark's merge join reads a side only until it is past the other's last key, and a limit only
-- until it is satisfied. Each view fails at its key 20.
-- matrix: spark.halley.batchSize=4,8192
-- matrix: spark.halley.memory.limit=0,1
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.shuffle.partitions=1;
CREATE TABLE t USING parquet AS
SELECT id * 7 % 30 AS k, if(id * 7 % 30 = 20, 9223372036854775807, id) AS x, string(id) AS s FROM range(0, 90, 1, 1);
CREATE TABLE keys USING parquet AS SELECT 29 - id AS k FROM range(0, 30, 1, 1);
CREATE TEMP VIEW short AS SELECT * FROM keys WHERE k < 19;
CREATE TEMP VIEW long AS SELECT * FROM keys WHERE k NOT IN (3, 4);
CREATE TEMP VIEW divided AS SELECT k, 6 / (x - 9223372036854775807) AS v FROM t JOIN keys USING (k);
CREATE TEMP VIEW tested AS SELECT a.k, a.x AS v FROM t a JOIN t b ON a.k = b.k AND a.x + b.x > 9;
CREATE TEMP VIEW windowed AS SELECT k, sum(x) OVER (PARTITION BY k) AS v FROM t;
CREATE TEMP VIEW running AS SELECT k, sum(x) OVER (PARTITION BY k ORDER BY s) AS v FROM t;
CREATE TEMP VIEW grouped AS SELECT k, max(s) || sum(x) AS v FROM (SELECT /*+ REPARTITION(k) */ * FROM t) GROUP BY k;

-- route: native
SELECT * FROM divided JOIN short USING (k);
-- route: native
SELECT * FROM short LEFT JOIN divided USING (k);
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM divided JOIN long USING (k);
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM long LEFT JOIN divided USING (k);
-- route: native
SELECT * FROM divided LIMIT 12;

-- route: native
SELECT * FROM tested JOIN short USING (k);
-- route: native
SELECT * FROM short LEFT JOIN tested USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM tested JOIN long USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM long LEFT JOIN tested USING (k);
-- route: native
SELECT * FROM tested LIMIT 12;

-- route: native
SELECT * FROM windowed JOIN short USING (k);
-- route: native
SELECT * FROM short LEFT JOIN windowed USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM windowed JOIN long USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM long LEFT JOIN windowed USING (k);
-- route: native
SELECT * FROM windowed LIMIT 12;

-- route: native
SELECT * FROM running JOIN short USING (k);
-- route: native
SELECT * FROM short LEFT JOIN running USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM running JOIN long USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM long LEFT JOIN running USING (k);
-- route: native
SELECT * FROM running LIMIT 12;

-- route: native
SELECT * FROM grouped JOIN short USING (k);
-- route: native
SELECT * FROM short LEFT JOIN grouped USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM grouped JOIN long USING (k);
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM long LEFT JOIN grouped USING (k);
-- route: native
SELECT * FROM grouped LIMIT 12;

-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT * FROM tested LEFT JOIN short USING (k);
-- route: native
SELECT * FROM tested JOIN long USING (k) JOIN short USING (k);
-- route: native
SELECT * FROM (SELECT 29 - k AS k FROM keys) LEFT JOIN windowed USING (k) WHERE v IS NULL OR v <> k LIMIT 12;
-- route: native
SELECT * FROM windowed LEFT SEMI JOIN short USING (k);
