-- Building a map rejects null keys and applies the session's policy to duplicate keys.
CREATE TABLE t (id INT, ks ARRAY<STRING>, vs ARRAY<INT>, txt STRING) USING parquet;
INSERT INTO t VALUES (1, array('p', 'q', 'p'), array(1, 2, 3), 'p=1;q=2;p=3'), (2, array('p', NULL), array(1, 2), 'p'), (3, NULL, array(1), NULL), (4, array('r'), array(NULL), 'r=');
-- route: accelerated, fails: DUPLICATED_MAP_KEY
SELECT map_from_arrays(ks, vs) AS m FROM t WHERE id = 1;
-- route: accelerated, fails: NULL_MAP_KEY
SELECT map_from_arrays(ks, vs) AS m FROM t WHERE id = 2;
-- route: accelerated, fails: NULL_MAP_KEY
SELECT map_from_entries(arrays_zip(ks, vs)) AS m FROM t WHERE id = 2;
SET spark.sql.mapKeyDedupPolicy=LAST_WIN;
-- route: accelerated
SELECT id, map_entries(map_from_arrays(ks, vs)) AS entries FROM t WHERE id <> 2;
-- route: accelerated
SELECT id, map_entries(str_to_map(txt, ';', '=')) AS entries FROM t;
