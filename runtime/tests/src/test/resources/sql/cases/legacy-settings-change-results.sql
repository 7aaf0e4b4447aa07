-- Legacy settings that change a result are obeyed, and a view keeps the ANSI mode that it was created under.
CREATE TABLE t (id INT, x DECIMAL(38, 18), y DECIMAL(38, 10), f DOUBLE, items ARRAY<INT>, text STRING) USING parquet;
INSERT INTO t VALUES (1, 12.345678901234567891, 3, -0.0D, array(1, NULL), 'abc'), (2147483647, 0.000000000000000001, 7, 1.5D, NULL, NULL);
SET spark.sql.ansi.enabled=false;
CREATE VIEW loose AS SELECT id + 1 AS next, size(items) AS n, CAST(x AS STRING) AS shown, f / 0 AS ratio, sum(id * 4611686018427387904) OVER () AS s FROM t;
SET spark.sql.ansi.enabled=true;
-- route: native
SELECT * FROM loose;
SET spark.sql.decimalOperations.allowPrecisionLoss=false;
SET spark.sql.legacy.decimal.retainFractionDigitsOnTruncate=true;
-- route: native
SELECT id, x * y AS product, x / y AS quotient, x + y AS total, coalesce(y, x) AS either FROM t;
-- route: native
SELECT avg(x) AS a, avg(y) AS b, sum(x) AS c FROM t;
SET spark.sql.legacy.disableMapKeyNormalization=true;
SET spark.sql.legacy.negativeIndexInArrayInsert=true;
SET spark.sql.legacy.truncateForEmptyRegexSplit=true;
SET spark.sql.legacy.statisticalAggregate=true;
-- route: dispatched(map)
SELECT id, map(f, id) AS m, array_insert(items, -1, 9) AS inserted, split(text, '', 2) AS pieces, stddev(f) OVER (PARTITION BY id) AS spread FROM t;
SET spark.sql.ansi.enabled=false;
-- route: native
SELECT id, nullif(id, 1) NOT IN (SELECT id FROM t WHERE id < 0) AS absent, (SELECT count(*) FROM t u WHERE u.id = t.id - 1) AS n FROM t;
