-- Only the table's own FileIO can open these files.
SET spark.sql.catalog.memory=org.apache.iceberg.spark.SparkCatalog;
SET `spark.sql.catalog.memory.catalog-impl`=org.apache.iceberg.inmemory.InMemoryCatalog;
SET spark.sql.catalog.memory.warehouse=memory://tables;
CREATE NAMESPACE memory.db;
CREATE TABLE memory.db.t USING iceberg PARTITIONED BY (p) TBLPROPERTIES (write.delete.mode='merge-on-read')
AS SELECT id, md5(string(id)) s, 'a b:%é' || id % 2 p FROM range(0, 30000, 1, 1);
DELETE FROM memory.db.t WHERE id % 3 = 0;
-- route: native
SELECT p, _file, sum(id), max(s) FROM memory.db.t GROUP BY ALL;
