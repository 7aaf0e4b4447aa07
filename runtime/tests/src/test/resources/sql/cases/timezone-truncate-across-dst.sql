-- Truncating a timestamp uses the offset in force at the result, including far in the future and where midnight was skipped.
SET spark.sql.session.timeZone=Europe/Madrid;
CREATE TABLE t (id INT, ts TIMESTAMP) USING parquet;
INSERT INTO t VALUES (1, TIMESTAMP '2021-11-20 10:15:00Z'), (2, TIMESTAMP '2021-10-31 00:30:00Z'), (3, TIMESTAMP '2021-10-31 01:30:00Z'), (4, TIMESTAMP '2017-10-15 15:00:00Z'), (5, TIMESTAMP '2150-07-10 22:30:00Z'), (6, NULL);
-- route: accelerated
SELECT id, date_trunc('quarter', ts) AS q, date_trunc('day', ts) AS d, date_trunc('hour', ts) AS h FROM t ORDER BY q, id;
-- route: accelerated
SELECT id, hour(ts) AS h, CAST(ts AS DATE) AS d, CAST(ts AS STRING) AS s FROM t;
SET spark.sql.session.timeZone=America/Sao_Paulo;
-- route: accelerated
SELECT id, date_trunc('day', ts) AS d, date_trunc('week', ts) AS w FROM t;
