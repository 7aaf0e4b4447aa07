-- A grouping set that is listed twice gives its rows twice, and a null key stays apart from the null of a subtotal.
CREATE TABLE t (a STRING, b DOUBLE, m MAP<STRING, INT>, v DECIMAL(9, 2)) USING parquet;
INSERT INTO t VALUES ('x', 0.0D, map('p', 1, 'q', 2), 1.50), ('x', -0.0D, map('q', 2, 'p', 1), 2.25), (NULL, double('NaN'), NULL, 4.00), (NULL, NULL, map(), NULL);
-- route: native
SELECT a, b, grouping_id() AS g, sum(v) AS s FROM t GROUP BY GROUPING SETS ((a, b), (a), (a, b), (), ());
-- route: native
SELECT a, count(DISTINCT b) AS bs, count(DISTINCT v) FILTER (WHERE b = 0) AS vs, avg(v) AS mean FROM t GROUP BY CUBE (a, a);
-- route: spark(map<string,int>)
SELECT size(m) AS entries, grouping(m) AS g, count(*) AS n FROM t GROUP BY ROLLUP (m);
-- route: native
SELECT a, count(*) AS n FROM t WHERE v > 100 GROUP BY ROLLUP (a);
SET spark.sql.legacy.integerGroupingId=true;
SET spark.sql.adaptive.enabled=false;
-- route: native
SELECT a, grouping_id(a, b) AS g, rank() OVER (PARTITION BY grouping_id(a, b) ORDER BY sum(v)) AS place FROM t GROUP BY ROLLUP (a, b);
