-- Every reference to a nondeterministic CTE sees the same rows, whichever engine reads each reference.
CREATE TABLE t (id INT) USING xml OPTIONS (rowTag 'r');
INSERT INTO t SELECT id FROM range(10);
-- route: spark(only Parquet)
WITH c AS (SELECT id, java_method('java.util.UUID', 'randomUUID') AS u FROM t) SELECT count(*) AS n FROM c WHERE u = (SELECT u FROM c WHERE id = 3);
-- route: spark(only Parquet)
WITH c AS (SELECT id, uuid() AS u FROM (SELECT /*+ REPARTITION(3) */ * FROM t)) SELECT sum(id) AS n FROM c WHERE u = (SELECT u FROM c WHERE id = 3);
-- The second reference reuses the shuffle below the sample, and must stay equal to the first above it.
SET spark.halley.operator.SampleExec.enabled=false;
-- route: spark(SampleExec)
WITH c AS (
  SELECT id, java_method('java.util.UUID', 'randomUUID') AS u
  FROM (SELECT * FROM (SELECT /*+ REPARTITION(3) */ id FROM range(30)) TABLESAMPLE (90 PERCENT) REPEATABLE (3) SORT BY id))
SELECT count(*) AS n FROM c WHERE u = (SELECT max(u) FROM c);
