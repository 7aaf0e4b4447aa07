-- The same reads of plain Parquet, and of Delta and Iceberg tables with deleted rows. Then writes, each
-- with a query that checks it and is not timed.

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
