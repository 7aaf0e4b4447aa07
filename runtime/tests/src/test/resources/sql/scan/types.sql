-- matrix: spark.sql.parquet.writeLegacyFormat=false,true
CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT * FROM VALUES
  (true, -128Y, -32768S, 1, 2L, 1.5F, 2.5D, -1.25BD, 123456789012.34BD, -12345678901234567890123.45BD, 'short', X'FF00',
   DATE '2020-02-29', TIMESTAMP '1969-12-31 23:59:59.999999', TIMESTAMP_NTZ '0001-01-01 00:00:00', INTERVAL '1-2' YEAR TO MONTH, INTERVAL '3' DAY,
   array(1, NULL), map('k', array(named_struct('a', 1, 'b', 'x'), NULL)), named_struct('x', named_struct('y', 1), 'z', array(array('a'), array(), NULL)), 'a b'),
  (false, 127Y, 32767S, -1, -2L, float('NaN'), -0.0D, 9.99BD, -0.01BD, 0BD, CAST(X'C328206C6F6E676572207468616E2074776C7665' AS STRING), X'',
   DATE '0001-01-01', TIMESTAMP '0001-01-01 00:00:00', TIMESTAMP_NTZ '9999-12-31 23:59:59', NULL, NULL,
   array(), map(), named_struct('x', NULL, 'z', NULL), 'a b'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS t(bo, ti, sm, i, l, f, d, d3, d14, d25, s, bi, da, ts, ntz, ym, dt, a, m, st, p);
-- route: native
SELECT * FROM t;
-- route: native
SELECT p FROM t;
