-- Sibling scalar subqueries that the optimizer merges into one struct give the right values and need no fallback.
CREATE TABLE t (id INT, price DECIMAL(9, 2), name STRING) USING parquet;
INSERT INTO t VALUES (1, 3.50, 'fig'), (2, 8.25, 'yam'), (3, NULL, NULL);
-- route: accelerated
SELECT id, price - (SELECT min(price) FROM t) AS above, (SELECT max(price) FROM t) - price AS below FROM t;
-- route: accelerated
SELECT id FROM t WHERE price > (SELECT avg(price) FROM t) OR name = (SELECT min(name) FROM t);
-- route: accelerated
SELECT id, (SELECT count(*) FROM t WHERE id > 9) AS n, (SELECT max(name) FROM t WHERE id > 9) AS missing FROM t;
