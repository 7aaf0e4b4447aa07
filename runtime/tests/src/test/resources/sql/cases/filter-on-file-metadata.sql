-- A filter on a file's metadata selects that file's rows, and row_index counts the rows that other filters dropped.
SET spark.sql.leafNodeDefaultParallelism=1;
CREATE TABLE t (id BIGINT, file_size STRING, part STRING) USING parquet OPTIONS ('parquet.block.size' '20000', 'parquet.page.size' '2000') PARTITIONED BY (part);
INSERT INTO t SELECT id, md5(CAST(id AS STRING)), 'big one' FROM range(20000);
INSERT INTO t VALUES (-1, 'tiny', 'small');
-- route: native
SELECT id, file_size, part, _metadata.row_index FROM t WHERE _metadata.file_size < 5000;
-- route: native
SELECT id, _metadata.row_index FROM t WHERE id IN (5, 9000, 19999) AND _metadata.row_index > 5;
-- route: spark(input_file_name)
SELECT count(*) AS n FROM t WHERE input_file_name() LIKE '%part=big%20one%';
-- route: spark(input_file_name)
SELECT /*+ BROADCAST(r) */ t.id, input_file_name() LIKE '%part=small%' AS small FROM t JOIN range(-1, 2) r ON t.id = r.id;
SET spark.sql.files.maxPartitionBytes=100000;
-- route: native
SELECT count(*) AS n, count(DISTINCT _metadata.file_block_start) > 1 AS split, bool_and(id = _metadata.row_index) AS aligned FROM t WHERE part <> 'small' AND id % 7 = 0;
-- route: spark(input_file_block_start)
SELECT bool_and(a = b) AS same FROM (SELECT input_file_block_start() AS a, _metadata.file_block_start AS b FROM t WHERE id % 1000 = 0);
