-- stack turns values into rows, and fills up with nulls.
-- matrix: spark.sql.codegen.wholeStage=true,false
SET spark.halley.batchSize=3;
CREATE TABLE t USING parquet AS SELECT id, nullif(id % 4, 1) AS n, concat('a value that is long ', id) AS s, map(id, array(id, NULL)) AS m FROM range(0, 10, 1, 2);

-- route: accelerated
SELECT id, stack(2, 'n', n, 'id', id) AS (name, value), monotonically_increasing_id() FROM t;
-- route: native
SELECT stack(3, n, s, m, id, NULL, NULL, 7L) FROM t;
-- route: native
SELECT id, stack(1, n, s) FROM t;
-- route: native
SELECT id, stack(60, s, s) FROM t;
-- route: native
SELECT id, stack(2, NULL, NULL) FROM t;
-- route: native
SELECT id, a, b FROM t LATERAL VIEW OUTER stack(2, n, struct(s), 5L) AS a, b;
-- route: accelerated
SELECT stack(2, rand(1), rand(2)) FROM t;
-- route: native
SELECT stack(3, id + 1, upper(s), n * 2, s, -id) FROM t;
-- route: native, fails: CAST_INVALID_INPUT
SELECT stack(2, 1L, bigint(s), 1 div (id - id), 2L) FROM t;
-- route: spark(more rows than it has values)
SELECT count(*) FROM t LATERAL VIEW stack(2000, n) AS x;
