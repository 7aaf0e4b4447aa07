-- Aggregates with private intermediate state give the right answer when a DISTINCT aggregate splits the plan into more stages.
CREATE TABLE t (g STRING, who INT, amount INT, price DECIMAL(20, 2)) USING parquet;
INSERT INTO t VALUES ('a', 1, 10, 1.25), ('a', 1, 30, 2.50), ('a', 2, 20, NULL), ('b', 3, NULL, NULL), ('b', NULL, 40, 9.75), ('c', 4, NULL, NULL), ('a', 5, 50, 4.00);
-- route: accelerated
SELECT g, count(DISTINCT who) AS people, approx_percentile(amount, 0.5) AS mid FROM t GROUP BY g;
-- route: accelerated
SELECT g, count(DISTINCT who) AS people, sort_array(collect_set(amount)) AS seen, percentile(amount, 0.25) AS low FROM t GROUP BY g;
-- route: accelerated
SELECT g, sum(DISTINCT who) AS ids, avg(price) AS mean, sum(price) AS total, approx_count_distinct(amount) AS kinds FROM t GROUP BY g;
-- route: accelerated
SELECT count(DISTINCT who, amount) AS pairs, count(DISTINCT g) FILTER (WHERE amount > 15) AS gs, sort_array(collect_list(price)) AS prices FROM t;
