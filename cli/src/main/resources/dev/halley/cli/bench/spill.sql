-- Each query holds all of lineitem in one operator, and reduces the result to a few exact values.

-- name: scan
SELECT sum(xxhash64(*) % 1000), count(DISTINCT l_shipmode) FROM lineitem

-- name: sort
SELECT sum(xxhash64(*) % 1000) FROM (
  SELECT * FROM lineitem ORDER BY l_comment, l_orderkey, l_linenumber OFFSET 10)

-- name: aggregate
SELECT sum(xxhash64(*) % 1000) FROM (SELECT *, count(*) FROM lineitem GROUP BY ALL)

-- name: join
SELECT sum(xxhash64(a.*, b.*) % 1000)
FROM lineitem a JOIN lineitem b ON a.l_orderkey = b.l_orderkey AND a.l_linenumber = b.l_linenumber + 1

-- name: window
SELECT sum(xxhash64(*) % 1000) FROM (
  SELECT *, sum(l_quantity) OVER (PARTITION BY l_returnflag) AS total,
    rank() OVER (PARTITION BY l_returnflag ORDER BY l_comment) AS place
  FROM lineitem)

-- name: one-task
SELECT sum(xxhash64(*) % 1000) FROM (
  SELECT *, lag(l_partkey) OVER (ORDER BY l_comment, l_orderkey, l_linenumber) FROM lineitem)
