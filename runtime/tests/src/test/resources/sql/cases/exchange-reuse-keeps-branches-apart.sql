-- Two branches that differ only in join type, outer explode, ranking function or aggregate result do not share a shuffle.
CREATE TABLE shop (id INT, tags ARRAY<STRING>, size INT) USING parquet;
INSERT INTO shop VALUES (1, array('a', 'b'), 5), (2, array(), 5), (3, NULL, 9);
CREATE TABLE sale (id INT) USING parquet;
INSERT INTO sale VALUES (1), (1), (7);
-- route: accelerated
SELECT /*+ REPARTITION(2, id) */ id FROM shop SEMI JOIN sale USING (id) WHERE id IS NOT NULL UNION ALL SELECT /*+ REPARTITION(2, id) */ id FROM shop ANTI JOIN sale USING (id) WHERE id IS NOT NULL;
-- route: accelerated
SELECT /*+ REPARTITION(2, id) */ id, tag FROM shop LATERAL VIEW explode(array_distinct(tags)) AS tag UNION ALL SELECT /*+ REPARTITION(2, id) */ id, tag FROM shop LATERAL VIEW OUTER explode(array_distinct(tags)) AS tag;
-- route: accelerated
SELECT size FROM (SELECT size, rank() OVER (ORDER BY size) AS r FROM shop) WHERE r <= 2 UNION ALL SELECT size FROM (SELECT size, dense_rank() OVER (ORDER BY size) AS r FROM shop) WHERE r <= 2;
-- route: accelerated
SELECT /*+ REPARTITION(2, v) */ count(*) + 1 AS v FROM shop GROUP BY size UNION ALL SELECT /*+ REPARTITION(2, v) */ count(*) * 10 AS v FROM shop GROUP BY size;
