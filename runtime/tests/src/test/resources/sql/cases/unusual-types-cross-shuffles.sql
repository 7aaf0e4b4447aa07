-- Empty structs, void columns, times and all three kinds of interval pass through shuffles, joins, groups and windows unchanged.
SET spark.sql.timeType.enabled=true;
-- spark: 4.1-
CREATE TABLE t (id INT, at TIME(6), months INTERVAL YEAR TO MONTH, span INTERVAL DAY TO SECOND) USING parquet;
-- spark: 4.1-
INSERT INTO t VALUES (1, TIME'23:59:59.999999', INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '1 02:03:04.5' DAY TO SECOND), (2, TIME'00:00:00', INTERVAL '0-1' YEAR TO MONTH, INTERVAL '-0 00:00:00.000001' DAY TO SECOND), (3, NULL, NULL, NULL), (4, TIME'00:00:00', INTERVAL '0-1' YEAR TO MONTH, NULL);
-- spark: 4.0
CREATE TABLE t (id INT, at TIMESTAMP_NTZ, months INTERVAL YEAR TO MONTH, span INTERVAL DAY TO SECOND) USING parquet;
-- spark: 4.0
INSERT INTO t VALUES (1, TIMESTAMP_NTZ'2020-01-01 23:59:59.999999', INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '1 02:03:04.5' DAY TO SECOND), (2, TIMESTAMP_NTZ'2020-01-01 00:00:00', INTERVAL '0-1' YEAR TO MONTH, INTERVAL '-0 00:00:00.000001' DAY TO SECOND), (3, NULL, NULL, NULL), (4, TIMESTAMP_NTZ'2020-01-01 00:00:00', INTERVAL '0-1' YEAR TO MONTH, NULL);
CREATE TEMPORARY VIEW v AS SELECT *, if(id < 3, struct(), NULL) AS hollow, transform(array(id), x -> named_struct('x', x % 2, 'nothing', NULL)) AS voids, make_interval(0, 0, 0, id % 2) AS mixed FROM t;
-- route: dispatched(make_interval)
SELECT /*+ REPARTITION(3, hollow, voids) */ id, hollow, voids, mixed FROM v;
-- route: native
SELECT hollow, count(*) AS n, max(at) AS latest, avg(months) AS months, sum(span) AS span, collect_set(hollow) AS seen FROM v GROUP BY hollow;
-- route: spark(HashAggregate)
SELECT mixed, count(*) AS n FROM v GROUP BY mixed;
-- route: dispatched(hash)
SELECT id, hash(at, months, span, mixed, hollow, voids) AS a, xxhash64(at, months, span, mixed, hollow, voids) AS b FROM v;
-- route: dispatched(make_interval)
SELECT /*+ SHUFFLE_HASH(b) */ a.id, b.id, b.hollow, b.mixed FROM v a FULL JOIN v b ON a.at = b.at AND a.months = b.months AND a.voids = b.voids AND a.hollow <=> b.hollow;
-- route: dispatched(make_interval)
SELECT id, lag(hollow) OVER w AS before, lead(voids) OVER w AS after, first(mixed) OVER w AS head FROM v WINDOW w AS (ORDER BY at DESC, id) ORDER BY hollow, voids, span, id;
