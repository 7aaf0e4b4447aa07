-- A sample picks the rows that Spark picks for its seed.
-- matrix: spark.sql.codegen.wholeStage=true,false
SET spark.halley.batchSize=16;
CREATE TABLE t USING parquet AS SELECT id, id % 5 AS k, concat('a value that is long ', id) AS s, array(map(id, 'x')) AS v FROM range(0, 300, 1, 3);

-- route: native
SELECT * FROM t TABLESAMPLE (30 PERCENT) REPEATABLE (7);
-- route: native
SELECT count(*) FROM t TABLESAMPLE (BUCKET 1 OUT OF 3) REPEATABLE (2);
-- route: native
SELECT id FROM t TABLESAMPLE (0 PERCENT);
-- route: native
SELECT id FROM t TABLESAMPLE (100 PERCENT);
-- route: native
SELECT * FROM (SELECT * FROM t TABLESAMPLE (50 PERCENT) REPEATABLE (1) WHERE k > 0) TABLESAMPLE (50 PERCENT) REPEATABLE (1);
-- route: native
SELECT u, n FROM (SELECT upper(s) AS u, 7 AS n, k FROM t) TABLESAMPLE (20 PERCENT) REPEATABLE (4) WHERE k > 1;
-- route: accelerated
SELECT * FROM (SELECT id, rand(3) AS r FROM t) TABLESAMPLE (20 PERCENT) REPEATABLE (4);
-- route: native
SELECT * FROM (SELECT /*+ COALESCE(1) */ id FROM (SELECT * FROM range(0, 90, 1, 4)) TABLESAMPLE (50 PERCENT) REPEATABLE (5)) UNION ALL SELECT id FROM t TABLESAMPLE (9 PERCENT) REPEATABLE (5);
-- The join's keys may not drop rows before they are drawn for.
-- route: native
SELECT /*+ BROADCAST(b) */ a.id FROM (SELECT * FROM t TABLESAMPLE (50 PERCENT) REPEATABLE (9)) a JOIN range(3, 200, 7) b ON a.id = b.id;
-- route: spark(only the rows that pass are converted)
SELECT sum(id) FROM (SELECT * FROM VALUES (1), (2), (3), (4) AS v(id)) TABLESAMPLE (50 PERCENT) REPEATABLE (1);
