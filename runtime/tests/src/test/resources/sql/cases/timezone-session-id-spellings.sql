-- Every spelling of a time zone that Spark accepts for the session works in date and time functions.
CREATE TABLE t (ts TIMESTAMP, txt STRING) USING parquet;
INSERT INTO t VALUES (TIMESTAMP '2023-06-30 21:40:00Z', '2023-02-01 03:04:05'), (NULL, NULL);
SET spark.sql.session.timeZone=GMT+3;
-- route: accelerated
SELECT hour(ts) AS h, CAST(ts AS DATE) AS d, CAST(txt AS TIMESTAMP) AS parsed FROM t;
SET spark.sql.session.timeZone=UTC-09:30;
-- route: accelerated
SELECT hour(ts) AS h, CAST(ts AS DATE) AS d, CAST(txt AS TIMESTAMP) AS parsed FROM t;
SET spark.sql.session.timeZone=JST;
-- route: accelerated
SELECT hour(ts) AS h, CAST(ts AS DATE) AS d, CAST(txt AS TIMESTAMP) AS parsed FROM t;
SET spark.sql.session.timeZone=Z;
-- route: accelerated
SELECT hour(ts) AS h, CAST(ts AS DATE) AS d, CAST(txt AS TIMESTAMP) AS parsed FROM t;
SET spark.sql.session.timeZone=+05:45:30;
-- route: accelerated
SELECT second(ts) AS s, CAST(ts AS STRING) AS shown, CAST(txt AS TIMESTAMP) AS parsed FROM t;
