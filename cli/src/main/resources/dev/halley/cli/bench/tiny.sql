-- Queries with next to no data, whose time is all planning and scheduling.

-- name: constant
SELECT 1 + 1

-- name: values
SELECT upper(name), size * 2 FROM VALUES ('a', 1), ('b', 2) AS t(name, size)

-- name: range
SELECT id * 2 FROM range(10)

-- name: lookup
SELECT n_name FROM nation WHERE n_nationkey = 7

-- name: limit
SELECT * FROM region LIMIT 3

-- name: count
SELECT count(*) FROM nation

-- name: join
SELECT r_name, count(*) FROM nation JOIN region ON n_regionkey = r_regionkey GROUP BY r_name ORDER BY r_name
