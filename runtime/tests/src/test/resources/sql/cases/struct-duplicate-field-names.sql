-- A struct may repeat a field name and keeps every field through projection, shuffle, grouping and broadcast.
CREATE TABLE t (id INT, label STRING) USING parquet;
INSERT INTO t VALUES (1, 'one'), (2, NULL), (3, 'three');
-- route: accelerated
SELECT named_struct('f', id, 'f', label) AS s FROM t;
-- route: accelerated
SELECT /*+ REPARTITION(2, id) */ id, struct(id, id) AS s FROM t;
-- route: accelerated
SELECT named_struct('f', id % 2, 'f', 'x') AS s, count(*) AS n FROM t GROUP BY s;
-- route: accelerated
SELECT /*+ BROADCAST(r) */ l.id, r.z FROM t l JOIN (SELECT id, arrays_zip(a, a) AS z FROM (SELECT id, array(id, NULL) AS a FROM t)) r ON l.id = r.id;
