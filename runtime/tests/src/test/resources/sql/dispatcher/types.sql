-- Every carried type enters and leaves the dispatcher.
SET spark.halley.kernels.enabled=false;
SET spark.halley.batchSize=2;
SET spark.sql.timeType.enabled=true;
CREATE TABLE t USING parquet AS SELECT * FROM VALUES
  (1, true, 1Y, 2S, 3L, -0.0F, double('NaN'), 999999999999999.999BD, -1234567890123456789012345678.9012345678BD,
   CAST(X'61FF80' AS STRING), X'00', DATE '0001-01-01', TIMESTAMP '2020-01-01 01:02:03.456789',
   array('longer than twelve bytes', NULL), map(1, array(1.5BD, NULL)), named_struct('a', 1, 'b', named_struct('c', 'x'))),
  (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (3, false, -128Y, -1S, -1L, 1.5F, 1D, -0.001BD, 0BD, '', X'', DATE '9999-12-31', TIMESTAMP '1969-12-31 23:59:59',
   array(), map(), named_struct('a', NULL, 'b', NULL))
  AS t(id, f, y, h, l, r, d, n, w, s, b, day, ts, a, m, st);

-- route: dispatched(kernels.enabled)
SELECT if(id = 0, NULL, f), if(id = 0, NULL, y), if(id = 0, NULL, h), if(id = 0, NULL, l),
  if(id = 0, NULL, r), if(id = 0, NULL, d), if(id = 0, NULL, n), if(id = 0, NULL, w),
  if(id = 0, NULL, s), if(id = 0, NULL, b), if(id = 0, NULL, day), if(id = 0, NULL, ts),
  if(id = 0, NULL, a), if(id = 0, NULL, m), if(id = 0, NULL, st)
FROM t;

-- Types that Parquet does not store pass from one dispatched projection to the next.
-- spark: 4.1-
-- route: dispatched(transform)
SELECT transform(v, x -> x.i), transform(v, x -> x.z), transform(v, x -> x.t), transform(v, x -> x.c)
FROM (SELECT array(named_struct('i', make_interval(0, id, 0, y, 0, 0, 1.5), 'z', NULL,
  't', make_time(id, 0, 0.5), 'c', s COLLATE UTF8_LCASE), NULL) AS v FROM t);

-- A lambda sees a null element as null.
-- route: dispatched(transform)
SELECT transform(a, x -> x IS NULL), transform_values(m, (k, v) -> exists(v, x -> x IS NULL)) FROM t;
