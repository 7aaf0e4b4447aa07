-- IN skips its costly items for the rows that have matched, also where an array is repeated or computed for some rows only.
CREATE TABLE t USING parquet AS SELECT /*+ COALESCE(1) */ id, if(id = 5, NULL, array(id % 4, 1)) a, array(id % 3, 1) b, array(id % 2, NULL, 1) c FROM range(24);
-- route: native
SELECT id, a IN (b, filter(c, x -> x IS NOT NULL), sort_array(b), array_union(b, c)) FROM t;
-- route: native
SELECT id, n, a IN (array(n, 1), filter(b, x -> 6 DIV (n - a[0]) > 0)) FROM (SELECT *, explode(array(0L, 1L, 2L)) n FROM t WHERE id <> 5);
