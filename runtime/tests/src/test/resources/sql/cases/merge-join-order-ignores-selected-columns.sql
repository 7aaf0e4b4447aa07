-- A sort-merge join's rows come in key order, so the row that wins a tie does not depend on the columns selected.
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.shuffle.partitions=1;
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE orders (id INT, customer INT, day INT, note STRING) USING parquet;
CREATE TABLE parcels (id INT, label STRING) USING parquet;
INSERT INTO orders VALUES (1, 0, 1, repeat('x', 500)), (2, 0, 1, repeat('y', 500));
INSERT INTO parcels VALUES (2, repeat('x', 500)), (1, repeat('y', 500));
CREATE TEMP VIEW ranked AS SELECT *, row_number() OVER (PARTITION BY customer ORDER BY day) AS n FROM orders JOIN parcels USING (id);
-- route: native
SELECT customer, id, length(note) AS size FROM ranked WHERE n = 1;
-- route: native
SELECT customer, id, length(label) AS size FROM ranked WHERE n = 1;
