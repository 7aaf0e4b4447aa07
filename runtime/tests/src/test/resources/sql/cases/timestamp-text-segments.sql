-- Text becomes a timestamp by Spark's rules for short segments, fractions, zones and long years, with and without a pattern.
SET spark.sql.session.timeZone=America/New_York;
CREATE TABLE t (text STRING) USING parquet;
INSERT INTO t VALUES ('2021-3-4 5:6:7'), ('2021-11-7'), ('2021'), ('2021-03-04 05:06:07.'), ('2021-03-04T05:06:07.2'), ('2021-03-04 05:06:07.1234567891'), ('2021-03-04Z'), ('2021-03-04 05:06+01:00'), ('2021-03-04 05:06:07 +1:0'), ('2021-03-04 05:06:07 Asia/Kolkata'), ('2021-03-04T05:06:07GMT-0330'), ('0002021-03-04'), ('-0044-03-15 12'), ('294248-01-01'), ('2021-03-14 02:30:00'), ('2021-11-07 01:30:00'), ('2021-02-29'), ('2021-03-04 24:00:00'), ('2021-03-04 23:59:60'), ('epoch'), (NULL);
-- route: native
SELECT text, try_cast(text AS TIMESTAMP) AS zoned, try_cast(text AS TIMESTAMP_NTZ) AS local FROM t;
-- route: native, fails: CAST_INVALID_INPUT
SELECT CAST(text AS TIMESTAMP) AS zoned FROM t WHERE text = '2021-03-04Z';
-- route: native, fails: CANNOT_PARSE_TIMESTAMP
SELECT to_timestamp(text, 'yyyy-MM-dd HH:mm:ss') AS zoned FROM t WHERE text = '2021-3-4 5:6:7';
SET spark.sql.ansi.enabled=false;
-- route: dispatched(to_timestamp or to_date)
SELECT text, to_timestamp(text) AS plain, to_timestamp(text, 'yyyy-MM-dd HH:mm:ss') AS fixed, to_timestamp(text, "y-M-d['T'][ ]H:m:s[.SSS]") AS loose FROM t;
SET spark.sql.legacy.timeParserPolicy=LEGACY;
-- route: dispatched(to_timestamp or to_date)
SELECT text, to_timestamp(text, "yyyy-MM-dd'T'HH:mm:ss.SSS") AS fraction, unix_timestamp(text) AS seconds FROM t;
SET spark.sql.legacy.timeParserPolicy=EXCEPTION;
-- route: dispatched(to_timestamp or to_date), fails: INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER
SELECT to_timestamp(text, 'yyyy-MM-dd HH:mm:ss') AS zoned FROM t WHERE text = '2021-3-4 5:6:7';
