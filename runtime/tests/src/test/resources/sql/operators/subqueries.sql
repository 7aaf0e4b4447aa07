-- matrix: spark.sql.adaptive.enabled=true,false
CREATE TABLE t USING parquet AS SELECT id, id % 4 AS k, CAST(id AS DECIMAL(25, 3)) AS d FROM range(0, 30, 1, 3);

-- route: native
SELECT id, d - (SELECT avg(d) FROM t) FROM t WHERE id > (SELECT max(k) FROM t);
-- route: native
SELECT k, sum(id) FROM t GROUP BY k HAVING sum(id) > (SELECT max(id) FROM t) + (SELECT max(id) FROM t);
-- route: native
SELECT id, (SELECT id FROM t WHERE id < 0) FROM t;
-- route: native
SELECT id FROM t ORDER BY abs(id - (SELECT max(k) FROM t)), id LIMIT 4;
-- route: native
SELECT id FROM t WHERE k IN (SELECT id FROM t WHERE id < 2) OR id > 27;
-- route: native, fails: SCALAR_SUBQUERY_TOO_MANY_ROWS
SELECT id + (SELECT k FROM t) FROM t;
