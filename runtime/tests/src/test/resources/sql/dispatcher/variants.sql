-- A variant passes through the engine as bytes, and its functions run in the dispatcher.
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS
SELECT id, CASE id % 5 WHEN 0 THEN NULL WHEN 1 THEN 'null' WHEN 2 THEN string(id) WHEN 3 THEN concat('{"a":', id, ',"b":[1.5,"x"]}')
  ELSE concat('"', repeat('é', if(id = 4, 500000, int(id))), '"') END AS j
FROM range(40);
CREATE TEMPORARY VIEW v AS SELECT id, parse_json(j) AS v FROM t;

-- route: dispatched(variant library)
SELECT id, v, array(v, NULL), struct(id, v), if(id > 9, v, parse_json('{"c":1}')), coalesce(v, (SELECT first(v) FROM v WHERE id = 3)) FROM v WHERE v IS NOT NULL OR id = 5;
-- Round robin goes by the bytes of Spark's rows.
-- route: dispatched(variant library)
SELECT *, spark_partition_id() FROM (SELECT /*+ REPARTITION(3) */ id, v, array(v), map(id, v) FROM v);
-- route: dispatched(variant_get)
SELECT id, try_variant_get(v, '$.a', 'int'), variant_get(v, '$.b'), is_variant_null(v), schema_of_variant(v), to_json(v), CAST(v AS STRING),
  CAST(id AS VARIANT), to_variant_object(struct(id, v))
FROM (SELECT /*+ REPARTITION(2, id) */ * FROM v);
-- route: dispatched(variant_get), fails: INVALID_VARIANT_CAST
SELECT variant_get(v, '$', 'int') FROM (SELECT /*+ REPARTITION(2, id) */ * FROM v) WHERE id = 3;
-- route: dispatched(variant library)
SELECT * FROM v ORDER BY id DESC;
-- route: dispatched(variant library)
SELECT * FROM (SELECT * FROM v UNION ALL SELECT id + 100, v FROM v) ORDER BY id LIMIT 45;
-- route: dispatched(variant library)
SELECT /*+ BROADCAST(b) */ a.id, a.v, b.v FROM v a LEFT JOIN v b ON a.id = b.id * 2;
-- route: dispatched(variant library)
SELECT /*+ MERGE(b) */ a.id, a.v, b.v FROM v a LEFT JOIN v b ON a.id = b.id * 2;
-- route: dispatched(variant library)
SELECT id, lag(v) OVER (ORDER BY id), explode(array(v, v)) FROM v;
-- route: dispatched(variant library)
SELECT id % 3, count(v), max_by(v, id), size(collect_list(v)) FROM v GROUP BY 1;

CREATE TABLE stored USING parquet AS SELECT * FROM v;
-- route: spark(variant column)
SELECT id, v FROM stored WHERE id > 3;
-- route: spark(variant column)
SELECT a.v, b.j FROM stored a JOIN t b USING (id) ORDER BY id;
