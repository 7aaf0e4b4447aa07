-- Arrays, maps and structs cast to string spell out their null members, unless the legacy setting is on.
CREATE TABLE t (id INT, a ARRAY<INT>, m MAP<STRING, INT>, s STRUCT<x: INT, y: STRING>) USING parquet;
INSERT INTO t VALUES (1, array(4, NULL, 6), map('k', NULL), named_struct('x', NULL, 'y', 'q')), (2, array(NULL), map(), named_struct('x', 1, 'y', NULL)), (3, array(), NULL, NULL), (4, NULL, map('a', 1, 'b', 2), named_struct('x', NULL, 'y', NULL));
-- route: accelerated
SELECT id, CAST(a AS STRING) AS a, CAST(s AS STRING) AS s FROM t;
-- route: accelerated
SELECT id, CAST(m AS STRING) AS m FROM t;
SET spark.sql.legacy.castComplexTypesToString.enabled=true;
-- route: accelerated
SELECT id, CAST(a AS STRING) AS a, CAST(s AS STRING) AS s FROM t;
-- route: accelerated
SELECT id, CAST(m AS STRING) AS m FROM t;
