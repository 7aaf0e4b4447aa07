SET spark.halley.batchSize=2;
CREATE TABLE t (id INT, a BIGINT, b BIGINT, step BIGINT) USING parquet;
INSERT INTO t VALUES (1, 1, 10, 3), (2, 5, -5, -4), (3, 7, 7, 0), (4, NULL, 1, 0), (5, 1, 9, NULL), (6, -128, 127, 127);
CREATE TABLE ends USING parquet AS SELECT * FROM VALUES (9223372036854775800L, 9223372036854775807L), (-9223372036854775805L, -9223372036854775808L) AS v(a, b);

-- route: native
SELECT id, sequence(a, b), sequence(a, b, step), sequence(int(a), int(b), int(step)) FROM t;
-- route: native
SELECT id, sequence(tinyint(a), tinyint(b)), sequence(tinyint(a), tinyint(b), tinyint(step)), sequence(smallint(b), 3S) FROM t;
-- route: native
SELECT sequence(a, b) FROM ends;
-- route: native
SELECT id, if(step > 0, sequence(a, b, 2), NULL) FROM t;
-- route: native, fails: COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER
SELECT sequence(0, a) FROM ends;
-- route: dispatched(date)
SELECT id, sequence(date_add(DATE'2020-02-27', id), DATE'2020-03-05') FROM t;
-- route: native
SELECT id, array_repeat(a, int(step)), array_repeat(string(b), coalesce(id - 2, 0)), array_repeat(array(struct(a, 'x')), 2), array_repeat(NULL, id) FROM t;
-- route: dispatched(array_repeat), fails: DIVIDE_BY_ZERO
SELECT array_repeat(1 / (id - id), nullif(id, id)) FROM t;
-- route: native
SELECT id, array_contains(sequence(b, 300), a), array_position(sequence(-200, 200), int(b)), array_min(sequence(a, b)), array_max(array_repeat(id, id - 2)) FROM t;
