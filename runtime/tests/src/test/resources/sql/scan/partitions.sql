CREATE TABLE t (id INT, tag STRING, at TIMESTAMP, price DECIMAL(20, 2)) USING parquet PARTITIONED BY (tag, at, price);
INSERT INTO t VALUES (1, 'a b+c', TIMESTAMP '2020-05-06 07:08:09.5', 1.5), (2, '50%25/x=?#', NULL, -2), (3, NULL, NULL, NULL), (4, '', NULL, NULL);
-- route: accelerated
SELECT *, _metadata.file_path, _metadata.file_size, _metadata.file_modification_time FROM t;
-- route: native
SELECT id FROM t WHERE tag = '50%25/x=?#' OR id = 1;
-- route: native
SELECT count(*) FROM t WHERE tag IS NULL;
-- route: native
SELECT id FROM t WHERE tag = 'nowhere';
