-- A stateful argument is evaluated once per row, even when the function also has to check it for null.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id INT, tags ARRAY<INT>) USING parquet;
INSERT INTO t SELECT id, array(id, id + 50) FROM range(9);
-- route: accelerated
SELECT id, size(CASE WHEN monotonically_increasing_id() % 3 <> 1 THEN tags END) AS n FROM t;
-- route: accelerated
SELECT id, arrays_zip(CASE WHEN rand(31L) < 0.6 THEN tags END, tags) AS z FROM t;
-- route: accelerated
SELECT id, map_from_arrays(CASE WHEN rand(31L) < 0.6 THEN tags END, tags) AS m FROM t;
-- route: accelerated
SELECT id, coalesce(CASE WHEN rand(31) < 0.6 THEN id END, -1) AS c FROM t;
