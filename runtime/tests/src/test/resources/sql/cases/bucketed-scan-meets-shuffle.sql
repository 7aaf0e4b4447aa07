-- A bucketed scan keeps each key in its bucket, so that pruning, a shuffle of only the other side and merged buckets lose no row.
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE TABLE plain USING parquet AS SELECT id, CAST(id % 17 AS DECIMAL(20, 2)) AS wide, nullif(concat('é', id % 5), 'é0') AS name FROM range(60);
CREATE TABLE four USING parquet CLUSTERED BY (wide, name) SORTED BY (wide, name) INTO 4 BUCKETS AS SELECT /*+ COALESCE(1) */ * FROM plain;
CREATE TABLE eight USING parquet CLUSTERED BY (wide, name) INTO 8 BUCKETS AS SELECT * FROM plain WHERE id < 4;
CREATE TABLE by_id USING parquet CLUSTERED BY (id) INTO 5 BUCKETS AS SELECT * FROM plain WHERE id < 9;
-- route: native
SELECT id, name FROM by_id WHERE id IN (3, 7, 100) OR id IS NULL;
-- route: native
SELECT count(*) AS n, sum(p.id) AS s FROM four f JOIN plain p ON f.wide = p.wide AND f.name = p.name;
-- route: native
SELECT count(*) AS groups, max(n) AS most FROM (SELECT count(*) AS n FROM (SELECT * FROM four UNION ALL SELECT * FROM four WHERE id < 9) GROUP BY wide, name);
SET spark.sql.bucketing.coalesceBucketsInJoin.enabled=true;
SET spark.sql.legacy.bucketedTableScan.outputOrdering=true;
-- route: native
SELECT count(*) AS n, count(e.id) AS found FROM four f FULL JOIN eight e ON f.wide = e.wide AND f.name = e.name;
SET spark.sql.adaptive.enabled=false;
-- route: native
SELECT count(*) AS n, max(place) AS most FROM (SELECT row_number() OVER (PARTITION BY f.wide, f.name ORDER BY f.wide) AS place FROM four f JOIN four g ON f.wide = g.wide AND f.name = g.name);
