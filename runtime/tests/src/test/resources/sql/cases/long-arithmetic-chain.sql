-- Ninety chained operators run, however deeply the wire format would nest them.
CREATE TABLE t (a BIGINT, b BIGINT) USING parquet;
INSERT INTO t VALUES (1, 2), (7, NULL), (-3, 5);
-- route: native
SELECT a - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b - a + b AS total FROM t;
