-- Each round of a recursive query joins only the rows of the round before, on whichever side of the join they are, and then ends.
CREATE TABLE edges (parent INT, child INT, cost DECIMAL(5, 1)) USING parquet;
INSERT INTO edges VALUES (NULL, 1, 0), (1, 2, 1.5), (1, 3, 2.5), (3, 4, 0.5);
-- spark: 4.1-
-- route: spark(a recursive CTE)
WITH RECURSIVE walk AS (SELECT child, array(child) AS path FROM edges WHERE parent IS NULL UNION ALL SELECT /*+ BROADCAST(w) */ e.child, concat(path, array(e.child)) FROM edges e JOIN walk w ON e.parent = w.child) SELECT path, below, total FROM walk, LATERAL (SELECT count(*) AS below, sum(cost) AS total FROM edges WHERE parent = walk.child);
-- spark: 4.1-
-- route: spark(a recursive CTE)
WITH RECURSIVE steps(n) AS (SELECT child FROM edges WHERE child = 1 UNION ALL SELECT n + child FROM steps CROSS JOIN (SELECT child FROM edges WHERE child = 2) WHERE n < 4) SELECT n FROM steps;
-- spark: 4.1-
-- route: spark(a recursive CTE)
WITH RECURSIVE forever(n) AS (SELECT max(child) FROM edges UNION ALL SELECT n + 1 FROM forever) SELECT n FROM forever LIMIT 3;
-- route: native
SELECT e.child, best FROM edges e LEFT JOIN LATERAL (SELECT child AS best FROM edges WHERE parent = e.child ORDER BY cost DESC LIMIT 1) ON true;
