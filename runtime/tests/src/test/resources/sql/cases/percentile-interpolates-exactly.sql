-- A percentile between two far-apart values keeps every digit of its weight.
CREATE TABLE t USING parquet AS SELECT id % 2 AS k, id * id * 1234567.891D AS d, CAST(id * id AS DECIMAL(9,2)) AS m, id % 3 AS f FROM range(23);
-- route: native
SELECT k, percentile(d, 0.123456789), percentile(m, array(0.3333333333, 0.9999999)), percentile(d, 0.77777777, f), median(m) FROM t GROUP BY k;
-- route: native
SELECT percentile_cont(0.1234567) WITHIN GROUP (ORDER BY d DESC), percentile_disc(0.1234567) WITHIN GROUP (ORDER BY d DESC) FROM t;
