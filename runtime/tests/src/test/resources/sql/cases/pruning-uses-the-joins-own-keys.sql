-- Dynamic partition pruning takes its keys from the join's own broadcast, even when a second run of that side would pick others.
SET spark.sql.adaptive.enabled=false;
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE dim (id INT, flag INT) USING xml OPTIONS (rowTag 'r');
INSERT INTO dim SELECT id, 1 FROM range(10);
CREATE TABLE fact (v INT, p INT) USING parquet PARTITIONED BY (p);
INSERT INTO fact SELECT id, id FROM range(10);
-- route: spark(only Parquet)
SELECT /*+ BROADCAST(d) */ count(*) AS n FROM fact JOIN (SELECT id FROM (SELECT /*+ REPARTITION(3) */ * FROM dim WHERE flag = 1) LIMIT 3) d ON fact.p = d.id;
SET spark.halley.operator.BroadcastExchangeExec.enabled=false;
-- route: spark(BroadcastExchangeExec.enabled is false)
SELECT /*+ BROADCAST(d) */ count(*) AS n FROM fact JOIN (SELECT id FROM (SELECT /*+ REPARTITION(3) */ * FROM dim WHERE flag = 1) LIMIT 3) d ON fact.p = d.id;
RESET spark.halley.operator.BroadcastExchangeExec.enabled;
SET spark.sql.adaptive.enabled=true;
SET spark.halley.operator.BroadcastHashJoinExec.enabled=false;
-- route: spark(BroadcastHashJoinExec.enabled is false)
SELECT /*+ BROADCAST(d) */ count(j) AS n FROM (SELECT p, parse_json(string(v)) AS j FROM fact) f JOIN (SELECT id FROM (SELECT /*+ REPARTITION(3) */ * FROM dim WHERE flag = 1) LIMIT 3) d ON f.p = d.id;
