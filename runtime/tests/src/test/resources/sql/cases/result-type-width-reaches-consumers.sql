-- A function's values have exactly the declared type when they feed arithmetic, grouping, sorting or a union.
CREATE TABLE t (id INT, score DOUBLE, day DATE, word STRING) USING parquet;
INSERT INTO t VALUES (1, -3, DATE '2020-02-29', 'é'), (2, 12.5, DATE '1999-12-31', 'abc'), (3, 49.9, NULL, ''), (4, 88, DATE '2031-01-05', NULL), (5, 120, DATE '2020-03-01', 'zz'), (6, NULL, DATE '1960-06-06', 'y');
-- route: accelerated
SELECT id, width_bucket(score, 0, 100, 4) + 5000000000 AS b FROM t;
-- route: accelerated
SELECT width_bucket(score, 0, 100, 2) AS b, count(*) AS n FROM t GROUP BY b ORDER BY b;
-- route: accelerated
SELECT width_bucket(score, 100, 0, 4) AS v FROM t UNION SELECT ceil(score) FROM t UNION SELECT crc32(word) FROM t;
-- route: accelerated
SELECT id, array(bit_count(id), weekday(day), length(word), id) AS ints, array(factorial(id), floor(score), id DIV 2) AS longs FROM t;
