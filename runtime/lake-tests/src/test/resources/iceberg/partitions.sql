-- Joins and aggregates that rely on the tables' partitions need no shuffle, and find every pair.
-- matrix: spark.sql.sources.v2.bucketing.partiallyClusteredDistribution.enabled=false,true
SET spark.sql.autoBroadcastJoinThreshold=-1;
SET spark.sql.sources.v2.bucketing.enabled=true;
SET `spark.sql.iceberg.planning.preserve-data-grouping`=true;
DROP TABLE IF EXISTS ice.db.sales;
DROP TABLE IF EXISTS ice.db.shops;
CREATE TABLE ice.db.sales USING iceberg PARTITIONED BY (shop) AS SELECT id, nullif(id % 5, 4) shop, timestamp_seconds(id * 9000 - 90000) sold FROM range(40);
CREATE TABLE ice.db.shops USING iceberg PARTITIONED BY (shop) AS SELECT nullif(id, 6) shop, 'old' || id name FROM range(2, 8);
INSERT INTO ice.db.shops VALUES (2, 'new'), (0, 'late');
-- route: native
SELECT id, name FROM ice.db.sales JOIN ice.db.shops USING (shop);
-- route: native
SELECT id, name FROM ice.db.sales FULL JOIN ice.db.shops USING (shop);
-- route: native
SELECT shop, max(name) FROM ice.db.shops GROUP BY shop;
-- route: native
SELECT id, name FROM ice.db.sales LEFT JOIN (SELECT * FROM ice.db.shops WHERE name = 'none') USING (shop);
ALTER TABLE ice.db.sales REPLACE PARTITION FIELD shop WITH days(sold);
INSERT INTO ice.db.sales SELECT id + 100, shop + 1, sold FROM ice.db.sales WHERE id < 9;
-- route: native
SELECT name, count(*) FROM ice.db.sales LEFT JOIN ice.db.shops USING (shop) GROUP BY name;
-- route: native
SELECT *, _spec_id, _partition FROM ice.db.sales WHERE sold < TIMESTAMP'1970-01-01 03:00:00';
