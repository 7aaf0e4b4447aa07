-- Pruning partitions from a broadcast dimension keeps every matching row, with and without adaptive execution.
CREATE TABLE sales (amount INT, region INT) USING parquet PARTITIONED BY (region);
INSERT INTO sales VALUES (10, 1), (20, 1), (30, 2), (40, 3), (50, NULL);
CREATE TABLE regions (region INT, zone STRING) USING parquet;
INSERT INTO regions VALUES (1, 'north'), (2, 'south'), (3, 'north'), (NULL, 'north');
SET spark.sql.adaptive.enabled=true;
-- route: accelerated
SELECT s.region, sum(amount) AS total FROM sales s JOIN regions r ON s.region = r.region WHERE zone = 'north' GROUP BY s.region;
-- route: accelerated
SELECT amount FROM sales s JOIN regions r ON s.region = r.region WHERE zone = 'north' UNION ALL SELECT amount FROM sales s JOIN regions r ON s.region = r.region WHERE zone = 'south';
-- route: accelerated
SELECT count(*) AS n FROM sales s JOIN regions r ON s.region = r.region WHERE zone = 'nowhere';
SET spark.sql.adaptive.enabled=false;
-- route: accelerated
SELECT s.region, sum(amount) AS total FROM sales s JOIN regions r ON s.region = r.region WHERE zone = 'north' GROUP BY s.region;
