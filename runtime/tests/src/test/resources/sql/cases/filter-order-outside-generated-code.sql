-- Where Spark generates no code for a filter, it tests the conditions as written, so an IS NOT NULL in front guards what follows.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id INT, checked_by STRING, raw STRING, tags ARRAY<STRING>) USING parquet;
INSERT INTO t VALUES (1, 'desk', '5', array('new')), (2, NULL, 'n/a', array('new'));
-- route: native, fails: CAST_INVALID_INPUT
SELECT id FROM t WHERE checked_by IS NOT NULL AND CAST(raw AS INT) > 0;
-- spark: -4.2
-- route: native
SELECT id FROM t WHERE checked_by IS NOT NULL AND CAST(raw AS INT) > 0 AND exists(tags, tag -> tag = 'new');
-- spark: 4.3-
-- route: native, fails: CAST_INVALID_INPUT
SELECT id FROM t WHERE checked_by IS NOT NULL AND CAST(raw AS INT) > 0 AND exists(tags, tag -> tag = 'new');
SET spark.sql.codegen.wholeStage=false;
-- route: native
SELECT id FROM t WHERE checked_by IS NOT NULL AND CAST(raw AS INT) > 0;
-- route: native
SELECT id FROM t WHERE checked_by = 'desk' AND CAST(raw AS INT) > 0;
-- route: native, fails: CAST_INVALID_INPUT
SELECT id FROM t WHERE (checked_by = 'desk' OR id = 1) AND CAST(raw AS INT) > 0;
CREATE TABLE many USING parquet AS SELECT id, nullif(id % 3, 0) AS k FROM range(12);
-- route: dispatched(rand)
SELECT id FROM many WHERE k IS NOT NULL AND rand(7) < 0.5;
