-- input_file_name() names the row's own file when two scans share one task.
SET spark.sql.autoBroadcastJoinThreshold=-1;
CREATE TABLE lefts USING parquet CLUSTERED BY (id) INTO 2 BUCKETS AS SELECT int(id) AS id FROM range(0, 40000, 1, 1);
CREATE TABLE rights USING parquet CLUSTERED BY (id) INTO 2 BUCKETS AS SELECT int(id) AS id FROM range(0, 40000, 1, 1);
-- route: spark(input_file_name)
SELECT regexp_extract(f, '/(lefts|rights)/', 1) AS source, count(*) AS n FROM (SELECT id, input_file_name() AS f FROM lefts) a FULL JOIN rights b ON a.id = b.id GROUP BY 1;
