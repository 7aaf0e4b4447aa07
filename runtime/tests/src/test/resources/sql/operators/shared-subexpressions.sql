-- Spark evaluates what a projection repeats ahead of whatever guards it.
CREATE TABLE t USING parquet AS SELECT * FROM VALUES (1, 0), (1, 5) AS t(a, n);
SET spark.sql.ansi.enabled=true;

-- route: native
SELECT a IN (1, 10 DIV n) FROM t;

-- route: native, fails: DIVIDE_BY_ZERO
SELECT a IN (1, 10 DIV n), a IN (1, 2, 10 DIV n) FROM t;

-- route: native, fails: DIVIDE_BY_ZERO
SELECT n = 0 OR 10 / n > 3, n = 0 OR 10 / n > 4 FROM t;

-- It does not look inside a conditional's branches.
-- route: native
SELECT if(n = 0, 0, 10 / n), if(n = 0, 1, 10 / n) FROM t;

-- Outside whole-stage code, a filter does the same.
SET spark.sql.codegen.wholeStage=false;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT a FROM t WHERE n + a != 1 AND (10 / n > 3 OR 10 / n < -3);
RESET spark.sql.codegen.wholeStage;

SET spark.sql.subexpressionElimination.enabled=false;

-- route: native
SELECT n = 0 OR 10 / n > 3, n = 0 OR 10 / n > 4 FROM t;
