CREATE TABLE t USING parquet AS
SELECT /*+ REPARTITION(2) */ id, CAST(id % 5 AS INT) AS n, concat('<a>', id, '</a>') AS x FROM range(40);
SET spark.halley.batchSize=7;

-- Each partition has its own seed, and the sequence goes on from batch to batch.
-- route: dispatched(rand)
SELECT id, rand(1), randn(2), randstr(4, 3), shuffle(array(id, n, 7), 4), monotonically_increasing_id(),
  spark_partition_id() FROM t;

-- A draw is made only for the rows that reach it.
-- route: dispatched(rand)
SELECT id, if(n = 1, rand(1), 0) FROM t WHERE n > 0 AND rand(2) < 0.8;

-- route: dispatched(to_csv)
SELECT to_csv(struct(id, (SELECT max(x) FROM t), (SELECT max(n) FROM t WHERE id < 0))) FROM t;

-- The dispatched call reads the variable of a lambda around it.
-- route: dispatched(to_csv)
SELECT transform(array(id, n), v -> to_csv(struct(v, x, filter(array(1, 2), w -> w < v)))) FROM t;

-- route: dispatched(variant_get)
SELECT variant_get(parse_json(concat('{"a":', id, '}')), '$.a', 'int'), xpath_int(x, 'a') FROM t;

-- route: dispatched(raise_error), fails: USER_RAISED_EXCEPTION
SELECT if(id = 30, raise_error(x), id) FROM t;

-- route: dispatched(raise_error)
SELECT if(id < 0, raise_error(x), id) FROM t;

SET spark.halley.kernels.enabled=false;

-- Sharing the two divisions must not lift them out from behind their guard.
-- spark: -4.1
-- route: dispatched(kernels.enabled)
SELECT id FROM t WHERE n = 0 OR (10 / n > 3 AND 10 / n < 6);
-- Newer Sparks do lift them.
-- spark: 4.2-
-- route: dispatched(kernels.enabled), fails: DIVIDE_BY_ZERO
SELECT id FROM t WHERE n = 0 OR (10 / n > 3 AND 10 / n < 6);

-- route: dispatched(kernels.enabled), fails: DIVIDE_BY_ZERO
SELECT 10 / n + 10 / n FROM t;

-- The failure leaves one entry in the map's builder, which must not spoil the search for the row.
-- route: dispatched(transform_keys), fails: NULL_MAP_KEY
SELECT transform_keys(map(1, 1, 2, nullif(n, 3)), (k, v) -> k * 10 + v) FROM t;

SET spark.sql.codegen.factoryMode=NO_CODEGEN;

-- route: dispatched(kernels.enabled)
SELECT id, rand(1), n + 1, upper(x) FROM t;

-- from_csv reads the name of the corrupt-record column in its constructor.
CREATE TABLE lines USING parquet AS SELECT 'a,b,c,d' AS line;
-- route: dispatched(from_csv)
SELECT from_csv(line, 'a STRING, b STRING, _corrupt_record STRING') FROM lines;
