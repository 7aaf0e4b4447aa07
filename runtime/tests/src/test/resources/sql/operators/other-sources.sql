-- Rows from Spark's readers enter the engine where the work above them pays for it.
-- matrix: spark.sql.adaptive.enabled=true,false
CREATE TABLE p USING parquet AS SELECT id, id % 4 AS k FROM range(0, 30, 1, 2);
CREATE TABLE c USING xml OPTIONS (rowTag 'r') AS SELECT * FROM p;
CREATE TABLE o USING orc AS SELECT id, k, array(id) AS a FROM p;

-- route: spark(too little work)
SELECT id + 1 FROM c WHERE k = 1;
-- route: spark(Parquet)
SELECT k, sum(id) FROM c GROUP BY k;
-- route: spark(Parquet)
SELECT a, id FROM o ORDER BY id;
-- route: spark(only the rows that pass)
SELECT k, sum(id), max(a) FROM o WHERE id % 7 = 1 GROUP BY k;
-- route: spark(only the rows that pass)
SELECT c.id, p.id FROM c JOIN p USING (k) WHERE c.id > 27;
-- route: spark(local rows)
SELECT id, name FROM p JOIN VALUES (1L, 'one'), (2L, 'two') AS v(k, name) USING (k);
-- Rows must not be batched between Spark's scan and the question of which file they came from.
-- route: spark(which file)
SELECT input_file_name(), c.id FROM c JOIN range(9) USING (id);
