-- Ordinary signed TINYINT and SMALLINT columns read back over their whole range and need no fallback.
CREATE TABLE t (b TINYINT, s SMALLINT, a ARRAY<SMALLINT>) USING parquet;
INSERT INTO t VALUES (-128, -32768, array(-1S, 255S)), (127, 32767, array()), (-1, -1, NULL), (0, 256, array(NULL)), (NULL, NULL, array(256S));
-- route: native
SELECT b, s, a FROM t;
-- route: native
SELECT b, s FROM t WHERE s < 0 AND b < 0;
-- route: native
SELECT min(s) AS lo, max(s) AS hi, sum(b) AS total FROM t;
-- route: native, fails: ARITHMETIC_OVERFLOW
SELECT -s AS negated FROM t;
