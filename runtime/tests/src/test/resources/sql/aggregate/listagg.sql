-- listagg joins values in Spark's order of rows, or sorted, with ties in that order.
-- matrix: spark.sql.objectHashAggregate.sortBased.fallbackThreshold=128,2
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS SELECT id, int(id % 5) AS g, CASE WHEN id % 5 = 4 OR id % 7 = 0 THEN NULL WHEN id % 11 = 0 THEN '' ELSE concat('é', id * 7 % 13) END AS s,
  nullif(id % 4, 2) AS k, array(0D, -0D, double('NaN'), -1D)[int(id % 4)] AS d, if(id % 6 = 0, NULL, array(nullif(id % 3, 1), id % 2)) AS list FROM range(0, 80, 1, 1);

-- route: native
SELECT g, listagg(s), listagg(s, ', '), string_agg(binary(s), X'00ff'), listagg(s, NULL) FROM t GROUP BY g;
-- route: native
SELECT listagg(s, '|'), listagg(s) FILTER (WHERE k = 1), listagg(s) FILTER (WHERE k > 9) FROM t;
-- route: native
SELECT g, listagg(s, ',') WITHIN GROUP (ORDER BY s), listagg(s, ',') WITHIN GROUP (ORDER BY s DESC) FROM t GROUP BY g;
-- route: native
SELECT g, listagg(s, ',') WITHIN GROUP (ORDER BY k), listagg(s, ',') WITHIN GROUP (ORDER BY k DESC),
  listagg(s, ',') WITHIN GROUP (ORDER BY k NULLS LAST, s DESC), listagg(s, ',') WITHIN GROUP (ORDER BY k DESC NULLS FIRST, d) FROM t GROUP BY g;
-- route: native
SELECT g, listagg(id, ',') WITHIN GROUP (ORDER BY d DESC), listagg(id, ',') WITHIN GROUP (ORDER BY list DESC NULLS FIRST), listagg(id, ',') WITHIN GROUP (ORDER BY list NULLS LAST, s) FROM t GROUP BY g;
-- route: native
SELECT g, listagg(DISTINCT s, ',') WITHIN GROUP (ORDER BY s DESC), count(*) FROM t GROUP BY g;
-- route: native
SELECT id, listagg(s, '-') OVER (PARTITION BY g ORDER BY id), listagg(s) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING) FROM t;
-- A key is evaluated only beside a value.
-- route: native
SELECT listagg(s) WITHIN GROUP (ORDER BY 100 div (id % 7)) FROM t;
-- route: native, fails: DIVIDE_BY_ZERO
SELECT listagg(s) WITHIN GROUP (ORDER BY 100 div (id % 6)) FROM t;
-- route: spark(collat)
SELECT listagg(s) WITHIN GROUP (ORDER BY collate(s, 'UTF8_LCASE')) FROM t;
SET spark.halley.batchSize=8192;
-- route: native
SELECT id % 2, md5(listagg(repeat(id, 300), ',') WITHIN GROUP (ORDER BY -id)) FROM range(0, 3000, 1, 2) GROUP BY 1;
