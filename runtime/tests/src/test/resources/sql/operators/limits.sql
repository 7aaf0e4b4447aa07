-- matrix: spark.sql.adaptive.enabled=true,false
SET spark.halley.batchSize=4;
CREATE TABLE t USING parquet AS SELECT id, 9 - id AS d FROM range(0, 20, 1, 1);
CREATE TABLE parts USING parquet AS SELECT id, id % 4 AS k FROM range(0, 50, 1, 3);

-- route: native
SELECT id FROM t LIMIT 6 OFFSET 3;
-- route: native
SELECT id FROM t OFFSET 17;
-- route: native
SELECT count(*) FROM (SELECT id FROM parts LIMIT 11);
-- route: native
SELECT id * 2, k FROM parts ORDER BY k DESC, id LIMIT 5 OFFSET 2;
-- route: native
SELECT sum(id) FROM (SELECT id FROM parts ORDER BY id DESC LIMIT 7);
-- The tenth row divides by zero, and shares a batch with the ninth.
-- route: native
SELECT id DIV d FROM t LIMIT 9;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id DIV d FROM t LIMIT 10;
-- The first failing row decides the error, whichever column it is in.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id + 9223372036854775797, id DIV d FROM t;
