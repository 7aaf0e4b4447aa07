-- A group's number shows where it stands. Under the small limit, the large tables spill.
-- matrix: spark.halley.memory.limit=0,1m
SET spark.sql.shuffle.partitions=1;
-- The small table in front of Spark's own gives its groups first.
SET spark.sql.codegen.aggregate.map.twolevel.enabled=false;
CREATE TABLE t USING parquet AS SELECT id, id * 7919 % 30011 AS k FROM range(0, 45000, 1, 1);

-- route: dispatched(monotonically_increasing_id)
SELECT sum(hash(*)) FROM (SELECT string(k), count(*), monotonically_increasing_id() FROM t GROUP BY 1);
-- Spark sorts the groups of a function with a private buffer, once a row follows the 128th group.
-- route: dispatched(monotonically_increasing_id)
SELECT k, collect_list(id), monotonically_increasing_id() FROM t WHERE id < 128 GROUP BY k;
-- route: dispatched(monotonically_increasing_id)
SELECT k, collect_list(id), monotonically_increasing_id() FROM t WHERE id < 129 GROUP BY k;
-- route: dispatched(monotonically_increasing_id)
SELECT sum(hash(*)) FROM (SELECT k, collect_list(id), monotonically_increasing_id() FROM t GROUP BY k);
-- A set's order is that of its values' hashes.
-- route: native
SELECT collect_set(array(k % 9, id % 2)), collect_set(struct(k % 7, string(id % 3))), collect_set(binary(string(k % 30))) FROM t;
-- Spark sorts the later rows by radix, and each null key sends the earliest of them to the back.
-- route: native
SELECT sum(hash(*)) FROM (SELECT nullif(k % 300, 7), collect_list(id) FROM t GROUP BY 1);
-- route: dispatched(monotonically_increasing_id)
SELECT sum(hash(*)) FROM (SELECT id, monotonically_increasing_id() FROM (SELECT * FROM t SORT BY nullif(k % 300, 7) DESC));
-- The last stage switches too, so it sees the order in which the tasks before it give their groups.
CREATE TABLE two USING parquet AS SELECT id, nullif(id * 7919 % 300, 7) AS k FROM range(0, 2000, 1, 2);
-- route: native
SELECT k, collect_list(id) FROM two GROUP BY k;
-- So does a last stage that Spark sorts by radix.
-- route: native
SELECT k, first(id), min(string(id)) FROM two GROUP BY k;
