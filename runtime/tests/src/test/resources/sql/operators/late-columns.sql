-- Spark's generated code computes a column where it is first read. Each q fails on some row.
-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=4;
CREATE TABLE t USING parquet AS SELECT int(id) AS id, int(id % 5) AS k, int(id % 3) AS z FROM range(0, 30, 1, 1);
CREATE TABLE some USING parquet AS SELECT int(id + 1) AS z, id AS w FROM range(0, 2, 1, 1);
CREATE TEMP VIEW g AS SELECT id, max(k) AS k, max(z) AS z, 6 / max(z) AS q FROM t GROUP BY id;

-- route: native
SELECT * FROM g WHERE z > 0 AND q > 3;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM g WHERE q > 3 AND z > 0;
-- A condition computes all that it reads before it starts.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM g WHERE z = 0 OR q > 3;
-- route: native
SELECT id, if(z > 0, q, k) FROM g WHERE k < 4;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id, if(z > 0, q * q, k) FROM g WHERE k < 4;
-- route: native
SELECT /*+ BROADCAST(some) */ * FROM g JOIN some USING (z);
-- route: native
SELECT /*+ BROADCAST(some) */ * FROM some JOIN g ON g.k = w + 1 AND g.z = some.z WHERE id > w;
-- route: native
SELECT /*+ BROADCAST(some) */ * FROM (SELECT id, z, 6 / z AS q FROM t) a JOIN some ON a.z >= some.z;
-- route: native
SELECT * FROM g WHERE z IN (SELECT z FROM some);
-- route: native
SELECT * FROM g WHERE z IN (SELECT z FROM some) OR z = 7;
-- route: native
SELECT sum(q) FROM (SELECT /*+ BROADCAST(some) */ * FROM g LEFT JOIN some USING (z) WHERE coalesce(w, -1) >= 0);
-- A sort-merge join starts a new stage.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT /*+ MERGE(some) */ * FROM g JOIN some USING (z);

SET spark.halley.operator.FilterExec.enabled=false;
-- route: spark(first use)
SELECT * FROM g WHERE z > 0;
SET spark.halley.operator.FilterExec.enabled=true;
SET spark.halley.operator.HashAggregateExec.enabled=false;
-- route: spark(first use)
SELECT /*+ BROADCAST(some) */ * FROM g JOIN some USING (z);
SET spark.halley.operator.HashAggregateExec.enabled=true;
SET spark.sql.codegen.wholeStage=false;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT * FROM g WHERE z > 0;
