-- Spark gives a group as soon as it sees the next key, before it evaluates that row's arguments.
SET spark.sql.adaptive.enabled=false;
CREATE TABLE t USING parquet CLUSTERED BY (k) SORTED BY (k) INTO 1 BUCKETS AS SELECT int(id div 2) AS k, string(id) AS s FROM range(0, 6, 1, 1);

-- route: native
SELECT k, max(s), sum(6 div (k - 2)) FROM t GROUP BY k LIMIT 1;
