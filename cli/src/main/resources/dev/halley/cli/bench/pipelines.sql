-- Reads of plain Parquet, and of Delta and Iceberg tables with deleted rows; writes; and the rest of a
-- pipeline. "then" parts a job's statements, and what follows "check" gives its answer and is not timed.

-- name: parquet-pricing
SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), avg(l_discount), count(*)
FROM lineitem WHERE l_shipdate <= DATE'1998-09-02' GROUP BY ALL

-- name: parquet-selective
SELECT sum(l_extendedprice * l_discount), max(l_comment) FROM lineitem
WHERE l_shipdate >= DATE'1994-01-01' AND l_shipdate < DATE'1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24

-- name: delta-pricing
SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), avg(l_discount), count(*)
FROM delta_lineitem WHERE l_shipdate <= DATE'1998-09-02' GROUP BY ALL

-- name: delta-selective
SELECT sum(l_extendedprice * l_discount), max(l_comment) FROM delta_lineitem
WHERE l_shipdate >= DATE'1994-01-01' AND l_shipdate < DATE'1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24

-- name: iceberg-pricing
SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), avg(l_discount), count(*)
FROM ice.lineitem WHERE l_shipdate <= DATE'1998-09-02' GROUP BY ALL

-- name: iceberg-selective
SELECT sum(l_extendedprice * l_discount), max(l_comment) FROM ice.lineitem
WHERE l_shipdate >= DATE'1994-01-01' AND l_shipdate < DATE'1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24

-- name: write-parquet
INSERT OVERWRITE parquet_orders SELECT * FROM cleaned_orders
-- check
SELECT count(*), sum(hash(*)) FROM parquet_orders

-- name: write-partitioned
INSERT OVERWRITE yearly_orders SELECT * FROM cleaned_orders
-- check
SELECT count(*), sum(hash(*)) FROM yearly_orders

-- name: write-delta
INSERT OVERWRITE delta_orders SELECT * FROM cleaned_orders
-- check
SELECT count(*), sum(hash(*)) FROM delta_orders

-- name: write-iceberg
INSERT OVERWRITE own.orders SELECT * FROM cleaned_orders
-- check
SELECT count(*), sum(hash(*)) FROM own.orders
-- name: read-csv
SELECT o_orderpriority, year(o_orderdate), sum(o_totalprice), max(o_custkey), max(o_clerk), count(*)
FROM csv_orders GROUP BY ALL
-- name: read-json
SELECT o_orderpriority, year(o_orderdate), sum(o_totalprice), max(o_custkey), max(o_clerk), count(*)
FROM json_orders GROUP BY ALL
-- name: read-orc
SELECT o_orderpriority, year(o_orderdate), sum(o_totalprice), max(o_custkey), max(o_clerk), count(*)
FROM orc_orders GROUP BY ALL
-- name: parse-times
SELECT priority, min(to_timestamp(logged)), max(CAST(sent AS TIMESTAMP)) FROM events GROUP BY ALL
-- name: parse-json
SELECT e.state.status, sum(e.price), max(e.id), max(e.clerk), min(e.state.day), sum(size(e.words))
FROM (
  SELECT from_json(payload,
    'id BIGINT, clerk STRING, price DECIMAL(12,2), state STRUCT<day: DATE, status: STRING>, words ARRAY<STRING>') e
  FROM events)
GROUP BY ALL
-- name: parse-url
SELECT parse_url(url, 'HOST'), max(parse_url(url, 'PATH')), max(parse_url(url, 'QUERY', 'customer')) FROM events GROUP BY ALL
-- name: cache
CACHE TABLE cleaned_orders
-- then
SELECT o_orderpriority, sum(gross), count(*) FROM cleaned_orders GROUP BY ALL
-- then
SELECT clerk, max(o_orderdate) FROM cleaned_orders WHERE o_orderstatus = 'F' GROUP BY ALL
-- then
SELECT year, avg(o_totalprice), max(o_comment) FROM cleaned_orders GROUP BY ALL
-- check
CREATE OR REPLACE TABLE own.digest USING iceberg AS SELECT count(*) n, sum(hash(*)) digest FROM cleaned_orders
-- then
UNCACHE TABLE cleaned_orders
-- then
FROM own.digest
-- name: pandas-udf
-- python
rows = spark.sql("SELECT l_returnflag, sum(net(double(l_extendedprice), double(l_discount))) FROM lineitem GROUP BY ALL").collect()
-- check
-- python
spark.createDataFrame(rows).createOrReplaceTempView("received")
-- then
FROM received
-- name: to-arrow
-- python
table = spark.table("cleaned_orders").toArrow()
-- check
-- python
spark.createDataFrame(table.group_by("year").aggregate([(name, "max") for name in table.column_names])).createOrReplaceTempView("received")
-- then
FROM received
