-- mode runs natively where the query says which of several equally frequent values it wants.
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS SELECT id, int(id % 5) AS g, if(id % 5 = 4, NULL, id * id % 7 - 3) AS n FROM range(0, 80, 1, 3);

-- route: native
SELECT g, mode(n, true), mode() WITHIN GROUP (ORDER BY n), mode() WITHIN GROUP (ORDER BY n DESC) FROM t GROUP BY g;
-- route: native
SELECT g, mode(n > 0, true), mode(tinyint(n), true), mode(concat('é', n), true), mode(CAST(n AS DECIMAL(9, 2)), true), mode(CAST(n AS DECIMAL(30, 2)), true),
  mode(date_add(DATE '1970-01-01', int(n)), true), mode(timestamp_seconds(n), true), mode() WITHIN GROUP (ORDER BY string(n) DESC) FROM t GROUP BY g;
-- route: native
SELECT mode(n, true), mode(n, true) FILTER (WHERE id > 99), mode(id, true) FROM t;
-- route: native
SELECT id, mode(n, true) OVER (PARTITION BY g ORDER BY id), mode(n, true) OVER (ORDER BY id ROWS 3 PRECEDING) FROM t;
-- route: spark(order of a JVM hash map)
SELECT g, mode(n) FROM t GROUP BY g;
-- route: spark(0.0 and -0.0)
SELECT g, mode(double(n), true) FROM t GROUP BY g;
SET spark.halley.expression.Mode.allowIncompatible=true;
-- route: native
SELECT mode(greatest(n, -1)), mode(if(id > 9, double('NaN'), n), true) FROM t;
SET spark.halley.memory.limit=1;
SET spark.halley.batchSize=1000;
-- route: native
SELECT count(*), sum(hash(g, m)) FROM (SELECT if(id % 2 = 0, -1, id % 9001) AS g, mode(id * id % 1013, true) AS m FROM range(0, 90000, 1, 2) GROUP BY 1);
