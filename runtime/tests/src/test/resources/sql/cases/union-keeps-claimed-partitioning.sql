-- When a union of equally partitioned inputs is not shuffled again, equal keys from both sides still meet.
CREATE TABLE morning (bus INT) USING parquet;
INSERT INTO morning VALUES (12), (12), (15), (31), (44), (NULL);
CREATE TABLE evening (bus INT) USING parquet;
INSERT INTO evening VALUES (15), (44), (44), (58), (NULL);
-- route: native
SELECT DISTINCT bus FROM morning EXCEPT ALL SELECT DISTINCT bus FROM evening;
-- route: native
SELECT DISTINCT bus FROM morning INTERSECT ALL SELECT DISTINCT bus FROM evening;
SET spark.sql.adaptive.enabled=false;
-- route: accelerated
SELECT bus, sum(n) AS n FROM (SELECT bus, count(*) AS n FROM morning GROUP BY bus UNION ALL SELECT bus, count(*) FROM evening GROUP BY bus) GROUP BY bus;
