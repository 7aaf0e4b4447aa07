-- Seeded random numbers and row ids follow the partition they were defined on, not the task that runs them.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE a (id INT) USING parquet;
INSERT INTO a VALUES (1), (2), (3);
CREATE TABLE b (id INT) USING parquet;
INSERT INTO b VALUES (11), (12);
-- route: accelerated
SELECT id, rand(5L) AS r FROM a UNION ALL SELECT id, rand(5L) FROM b;
-- route: accelerated
SELECT id, spark_partition_id() AS p, monotonically_increasing_id() AS m FROM a UNION ALL SELECT id, spark_partition_id(), monotonically_increasing_id() FROM b;
-- route: accelerated
SELECT /*+ COALESCE(1) */ * FROM (SELECT id, randn(8L) AS r, spark_partition_id() AS p FROM (SELECT id FROM a UNION ALL SELECT id FROM b));
