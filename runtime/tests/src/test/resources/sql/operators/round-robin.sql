-- Each row goes to the partition that Spark gives it, in Spark's order. That follows from its bytes.
-- matrix: spark.sql.execution.sortBeforeRepartition=true,false
SET spark.halley.batchSize=7;
CREATE TABLE t USING parquet AS
SELECT nullif(id, 3) AS n, if(id % 2 = 0, 0D, -0D) AS zero, nullif(repeat('é', id % 11), '') AS s,
  if(id % 5 = 0, NULL, CAST(id * pow(-7, id % 20) AS DECIMAL(30, 2))) AS wide
FROM range(0, 90, 1, 1);

-- route: dispatched(monotonically_increasing_id)
SELECT *, monotonically_increasing_id() FROM (SELECT /*+ REPARTITION(4) */ zero FROM t);
-- route: dispatched(monotonically_increasing_id)
SELECT *, monotonically_increasing_id() FROM (SELECT /*+ REPARTITION(3) */ * FROM t);
-- route: dispatched(monotonically_increasing_id)
SELECT monotonically_increasing_id() FROM (SELECT /*+ REPARTITION(7) */ * FROM t);
-- route: dispatched(monotonically_increasing_id)
SELECT *, monotonically_increasing_id() FROM (
  SELECT /*+ REPARTITION(5) */ n > 9, tinyint(n), smallint(n), int(n), float(n), CAST(n AS DECIMAL(9, 1)), binary(s), NULL FROM t);
-- route: dispatched(monotonically_increasing_id)
SELECT *, monotonically_increasing_id() FROM (
  SELECT /*+ REPARTITION(5) */ array(n > 9, NULL), array(smallint(n)), array(s, s), array(wide, NULL), array(NULL),
    sequence(0, n), if(n = 4, NULL, struct(s, wide, array(struct(n)))), map(zero, s, 1D, NULL), map(1, array(n))
  FROM t);
