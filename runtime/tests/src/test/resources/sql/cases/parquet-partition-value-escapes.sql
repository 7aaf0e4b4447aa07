-- Partition values that need escaping in a path, and null ones, come back as they were written.
CREATE TABLE t (id INT, tag STRING, at TIMESTAMP) USING parquet PARTITIONED BY (tag, at);
INSERT INTO t VALUES (1, 'a b+c', TIMESTAMP '2020-05-06 07:08:09.5'), (2, '50%25 off', NULL), (3, 'x/y=z', NULL), (4, 'why?#[1]', TIMESTAMP '1960-01-01 00:00:00'), (5, NULL, NULL), (6, '', NULL);
-- route: native
SELECT * FROM t;
-- route: native
SELECT id FROM t WHERE tag IN ('50%25 off', 'x/y=z') OR tag IS NULL;
-- route: native
SELECT tag, count(*) AS n FROM t GROUP BY tag;
