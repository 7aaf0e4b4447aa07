-- A scan may drop the rows that a broadcast join above it would, unless anything could tell.
SET spark.halley.batchSize=16;
CREATE TABLE sale USING parquet AS
SELECT id, nullif(id % 20, 7) AS day, id % 9 AS item, concat('shop ', id % 6) AS shop FROM range(0, 200, 1, 2);
CREATE TABLE pick USING parquet AS SELECT * FROM VALUES (3L, 'shop 3'), (5L, 'shop 0'), (NULL, NULL) AS t(k, name);

-- route: native
SELECT id, d.name, i.name FROM sale JOIN pick d ON day = d.k JOIN pick i ON item = i.k;
-- route: native
SELECT id, d.name FROM sale LEFT JOIN pick d ON day = d.k SEMI JOIN pick s ON shop = s.name AND item = s.k;
-- route: native
SELECT /*+ BROADCAST(p) */ id FROM pick p JOIN sale ON day = p.k ANTI JOIN pick q ON item = q.k;
-- The row that fails has no match.
-- route: native, fails: DIVIDE_BY_ZERO
SELECT id FROM sale JOIN pick ON day = k WHERE 1000 div (id - 100) <> 0;
