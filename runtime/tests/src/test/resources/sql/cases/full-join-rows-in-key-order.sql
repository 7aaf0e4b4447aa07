-- A full sort-merge join puts unmatched rows in key order, which filling a gap from the row before relies on.
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.shuffle.partitions=1;
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE a (t INT, x INT) USING parquet;
CREATE TABLE b (t INT, y INT) USING parquet;
INSERT INTO a VALUES (1, 10), (3, 30);
INSERT INTO b VALUES (2, 20), (4, 40);
-- route: native
SELECT collect_list(t) AS times FROM a FULL JOIN b USING (t);
-- route: dispatched(monotonically_increasing_id)
SELECT t, last(x) IGNORE NULLS OVER (ORDER BY n) AS filled FROM (SELECT *, monotonically_increasing_id() AS n FROM a FULL JOIN b USING (t));
