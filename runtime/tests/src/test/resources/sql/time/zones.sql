-- Half hours around gaps and overlaps, a skipped midnight and a skipped day, local mean time, and years past the listed transitions.
-- matrix: spark.sql.session.timeZone=UTC,America/Sao_Paulo,Europe/Madrid,Australia/Lord_Howe,Pacific/Apia,-09:30
CREATE TABLE t USING parquet AS
SELECT (base + id * 1800) * 1000000 + id * 1001 AS n FROM range(-50, 50, 1, 1),
  VALUES (1508036400L), (1518919200L), (1616893200L), (1635642000L), (1617462000L), (1325239200L), (-3000000000L), (-62135596800L), (32510480400L), (9000000000000L) AS b(base);
CREATE TEMP VIEW v AS SELECT n, timestamp_micros(n) AS ts, CAST(timestamp_micros(n) AS TIMESTAMP_NTZ) AS ntz, CAST(timestamp_micros(n) AS DATE) AS d FROM t;

-- route: native
SELECT ts, ntz, d, hour(ts), minute(ntz), second(ts), extract(SECOND FROM ts), CAST(ts AS STRING), CAST(ts AS LONG), CAST(d AS TIMESTAMP), CAST(date_trunc('minute', ts) AS TIMESTAMP_NTZ), unix_seconds(ts), unix_millis(ts), unix_timestamp(ts), unix_timestamp(d), timestamp_millis(n DIV 1000),
  date_trunc('hour', ts), date_trunc('day', ts), date_trunc('week', ts), date_trunc('quarter', ts), date_trunc('millisecond', ts),
  ts + INTERVAL '1 01:30' DAY TO MINUTE, ts - INTERVAL 1 DAY, ntz + INTERVAL 25 HOURS, ts + INTERVAL 1 MONTH, ts - TIMESTAMP '2020-01-01 00:00:00', months_between(ts, TIMESTAMP '2020-01-31 05:00:00'), months_between(ts, d, false),
  from_utc_timestamp(ts, 'Europe/Madrid'), to_utc_timestamp(ts, 'America/Sao_Paulo'), convert_timezone('Pacific/Apia', 'JST', ntz),
  date_format(ts, "yyyy-MM-dd'T'HH:mm:ss.SSS"), date_format(ts, 'EEEE E, MMMM MMM M/d yy h a H m s S SSSSSSSS'), from_unixtime(n DIV 1000000),
  to_timestamp(date_format(timestamp_micros(n + 3600000000), 'dd.MM.yyyy HH:mm'), 'dd.MM.yyyy HH:mm'), unix_timestamp(from_unixtime(n DIV 1000000))
FROM v;
-- route: dispatched(pattern letters)
SELECT date_format(ts, 'QQ zzz') FROM v WHERE n < 0;
