-- The engine computes the rows, and Spark's writer takes them.
CREATE TABLE src USING parquet AS SELECT id, if(id % 3 = 0, NULL, concat('{"a":', id, '}')) j FROM range(0, 40, 1, 2);
-- route: spark(variant or user-defined column)
CREATE TABLE t USING delta AS SELECT id, parse_json(j) v FROM src;
-- route: spark(variant column)
SELECT * FROM t;
-- route: native
SELECT id FROM t;
